//! On a tiny board, no floors and no moves make the checker accept a false bound, and a file is judged as it was written.
#![no_main]

use std::collections::HashMap;

use relay_mancala_fuzz::{Choices, final_lead};
use relay_mancala_proof::{Allowance, Claim, Floor, Floors, Layer, Packed, Promise, Proof, certify, verify};
use relay_mancala_rules::{Game, Player};

/// Raises floors from zero, for as long as the checker allows.
fn floors(choices: &mut Choices, game: &Game) -> Floors {
    let patterns = Floors::patterns(game.position().holes()).unwrap();
    let mut table = vec![Floor { moving: 0, waiting: 0, sowing: 0 }; patterns];
    let mut accepted = Floors::verify(game, &table, &Allowance::default()).unwrap();
    for _ in 0..choices.below(24) {
        let (floor, columns) = (&mut table[choices.below(patterns)], choices.below(3));
        floor.moving += 1;
        floor.waiting += u8::from(columns > 0);
        floor.sowing += u8::from(columns > 1);
        let Ok(higher) = Floors::verify(game, &table, &Allowance::default()) else { break };
        accepted = higher;
    }
    accepted
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut choices = Choices(bytes.iter());
    let Some(game) = choices.game().filter(|game| game.position().players() > 1) else { return };
    let (hero, bound) = (Player::new(choices.below(game.position().players())), choices.below(17) as i64 - 8);
    let (floors, allowance) = (floors(&mut choices, &game), &Allowance::default());
    let mut walk = |promise| {
        let mut any_move = |game: Game| {
            let hole = game.moves().nth(choices.below(game.moves().count())).unwrap();
            game.position().cell_of(hole).unwrap() as u8
        };
        let adviser =
            &mut |layer: &Layer| Some((0..layer.size()).map(|at| any_move(layer.game(at))).collect());
        certify(&game, hero, promise, Some(&floors), None, adviser, allowance).ok()
    };
    let (at_least, at_most) = (walk(Promise::AtLeast(bound)), walk(Promise::AtMost(bound)));
    let margin = final_lead(&game, hero, &mut HashMap::new());
    assert!((at_least.is_none() || margin >= bound) && (at_most.is_none() || margin <= bound), "{game:?}");

    // Where a walk failed, the file gets the bytes that are left.
    let is_whole = at_least.is_some() && at_most.is_some();
    let mut proof =
        Proof::new(game.rules(), game.position().clone(), Claim::Margin { margin: bound }).about(hero);
    let certificate = proof.certificate_mut();
    certificate.floors = Some(floors.packed().clone());
    [certificate.at_least, certificate.at_most] =
        [at_least, at_most].map(|moves| moves.or_else(|| Some(Packed::of(choices.0.as_slice()))));
    let holds = verify(&Proof::read(proof.text().unwrap().as_bytes()).unwrap(), allowance).is_ok();
    assert!(if holds { margin == bound } else { !is_whole }, "{proof:?}");
});
