//! Any text is a position that survives being written and played on, or is refused.
#![no_main]

use relay_mancala_rules::{Game, Position, Preset};

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse::<Position>() {
    Err(error) => assert!(error.to_string().len() < 1000),
    Ok(position) => {
        assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
        for preset in Preset::ALL {
            let Ok(mut game) = Game::new(preset.rules(), position.clone()) else { continue };
            if let Some(hole) = game.moves().last() {
                game.play(hole).unwrap();
            }
            assert_eq!(game.position().total(), position.total());
        }
    }
});
