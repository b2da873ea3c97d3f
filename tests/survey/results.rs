//! The committed results agree with a new survey, and bear out the pattern that docs/results.md states.

use std::{collections::BTreeMap, iter};

use relay_mancala::Outcome;
use relay_mancala_survey::{Shade, Verdict, read_verdicts};

use crate::Folder;

const ATLAS: &[u8] = include_bytes!("../../results/atlas.csv");
const THREE_PLAYERS: &[u8] = include_bytes!("../../results/atlas-3-players.csv");
const LONG_ROWS: &[u8] = include_bytes!("../../results/no-one-turn-win.csv");

#[test]
fn a_new_survey_repeats_a_patch_of_each_atlas() {
    for (atlas, patch, cells) in
        [(ATLAS, "-n 1..8 -k 6..30", 8 * 25), (THREE_PLAYERS, "-p 3 -n 5..7 -k 15..25", 3 * 11)]
    {
        let committed = read_verdicts(atlas).unwrap();
        let table = Folder::new().run(&format!("survey {patch} --fresh --store s.db --csv -"));
        let new = read_verdicts(table.as_bytes()).unwrap();
        assert_eq!(new.len(), cells, "{patch}");
        assert_eq!(new.iter().find(|verdict| verdict.outcome.is_none()), None);
        assert_eq!(new.iter().find(|verdict| !committed.contains(verdict)), None);
    }
}

/// The K up to 100,000 in the families of one row, and who wins there.
fn families(holes: u64) -> BTreeMap<u64, Outcome> {
    use Outcome::{Loss, Win};
    let ring = 2 * holes + 2;
    let powers = iter::successors(Some(1), |power| Some(power * ring)).take_while(|&power| power <= 100_000);
    let higher = powers.flat_map(|power| [(power * (ring - 1), Win), (power * ring, Loss)]);
    let lower = [(holes, Win), (ring * (ring - 1) / 2, Loss)];
    let two_short = (![7, 8, 15, 19, 22, 23, 27].contains(&holes)).then_some((ring - 2, Win));
    higher.chain(lower).chain(two_short).filter(|(stones, _)| (5..=100_000).contains(stones)).collect()
}

#[test]
fn the_families_are_all_exceptions_but_one() {
    let listed = read_verdicts(LONG_ROWS).unwrap();
    for holes in 3..=30 {
        let row = listed.iter().filter(|verdict| verdict.holes as u64 == holes && verdict.stones >= 5);
        let outcome = |verdict: &Verdict| {
            assert!(matches!(verdict.shade(), Shade::Later | Shade::Loss), "{verdict:?}");
            (verdict.stones, verdict.outcome.unwrap())
        };
        let mut expected = families(holes);
        expected.extend((holes == 3).then_some((15_420, Outcome::Loss)));
        assert_eq!(row.map(outcome).collect::<BTreeMap<_, _>>(), expected, "N = {holes}");
    }
}

#[test]
fn findings_that_rest_on_a_theorem_or_a_record_are_stored_merged_and_proved() {
    let folder = Folder::new();
    folder.run("survey -n 200 -k 3 --only turn --store a.db");
    folder.run("survey -n 33 -k 2..4 --only turn --time 0.01 --store a.db");
    folder.fixture("old.db");
    assert_eq!(folder.json("survey merge --store old.db a.db")["trusted"], 0);
    let columns = "--columns holes,stones,one_turn,one_turn_evidence,one_turn_method";
    let table = folder.run(&format!("survey export --store old.db --csv - {columns}"));
    for row in ["\n33,2,no,theorem,theorem\n", "\n33,4,yes,checked,record\n", "\n200,3,no,theorem,theorem\n"]
    {
        assert!(table.contains(row), "no {row} in {table}");
    }
    for stones in [2, 4] {
        folder.run(&format!("survey proof --store old.db -n 33 -k {stones} --proof p.json"));
        folder.run("verify p.json");
    }
    folder.refuses("survey proof --store old.db -n 200 -k 3", 1, "a theorem settles it");
}
