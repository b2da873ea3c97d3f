//! Any text is a line whose moves survive being written and played, or is refused.
#![no_main]

use relay_mancala_rules::{Game, Rules, parse_line};

libfuzzer_sys::fuzz_target!(|text: &str| match parse_line(text) {
    Err(error) => assert!(error.to_string().len() < 1000),
    Ok(line) => {
        let mut game = Game::start(Rules::default(), 3, 6, 4).unwrap();
        for typed in line {
            let hole = typed.hole(game.mover());
            assert_eq!(hole.to_string().parse(), Ok(hole));
            let is_listed = game.moves().any(|legal| legal == hole);
            assert_eq!(game.play(hole).is_ok(), is_listed);
        }
    }
});
