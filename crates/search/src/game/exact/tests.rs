//! Holds the floors and the table to what they promise.

use std::collections::HashMap;

use fastrand::Rng;
use relay_mancala_rules::{Game, Player, Position, Rules};

use super::{floor::Floors, table::Table};
use crate::{Budget, game::tests::minimax, run::Run};

#[test]
fn no_floor_exceeds_what_best_play_banks() {
    let budget = Budget::default();
    let run = Run::new(&budget);
    let (mut tight, mut positions) = (0, 0);
    for rules in Rules::all(2) {
        for (holes, stones) in [(1, 60), (2, 5), (3, 2), (4, 1)] {
            let mut floors = Floors::new(&run, rules, holes).unwrap();
            floors.extend(&mut run.meter(), u64::MAX, u64::MAX).unwrap();
            let mut leads: HashMap<Position, i64> = HashMap::new();
            minimax(&Game::start(rules, 2, holes, stones).unwrap(), Player::A, &mut leads);
            for (position, lead_of_a) in leads {
                let (mover, left) = (position.mover(), position.stones_left() as i64);
                let to_come = if mover == Player::A { lead_of_a } else { -lead_of_a } - position.lead(mover);
                let (movers, others) =
                    floors.get(position.side(mover), position.side(position.after(mover)), left);
                let spare =
                    [(left + to_come) / 2 - i64::from(movers), (left - to_come) / 2 - i64::from(others)];
                assert!(spare[0] >= 0 && spare[1] >= 0, "{position} under {rules:?}");
                tight += usize::from(spare[0] == 0 && movers > 0);
                positions += 1;
            }
        }
    }
    assert!(tight > positions / 20, "only {tight} of {positions} floors are tight");
}

#[test]
fn the_table_never_answers_for_another_key_and_keeps_its_bounds_as_it_grows() {
    let budget = Budget::default();
    let run = Run::new(&budget);
    let mut table = Table::new(&run, 100).unwrap();
    let mut rng = Rng::with_seed(4);
    let bounds_of = |key: u64| (-((key % 97) as i64), (key % 89) as i64);
    let keys: Vec<u64> = (0..6000).map(|_| rng.u64(..=table.last_key()) >> rng.u32(..56) & !1).collect();
    keys.iter().for_each(|&key| table.set(key, 100, bounds_of(key)));
    let kept: Vec<u64> = keys.iter().copied().filter(|&key| table.get(key, 100) != (-100, 100)).collect();
    assert!(kept.len() > 3000);

    for wanted in [0, 1 << 19, 1 << 20] {
        table.grow(&run, wanted);
        assert!(kept.iter().all(|&key| table.get(key, 100) == bounds_of(key)));
        assert!(keys.iter().all(|&key| table.get(key | 1, 100) == (-100, 100)));
    }
}
