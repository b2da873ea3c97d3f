//! Where one game's tables lie in a folder of tables.

use relay_mancala_board::Ring;
use relay_mancala_rules::Rules;
use relay_mancala_runtime::{Pages, Run, Seal, Tables};

/// Rises whenever the layout or the meaning of a kept table changes.
const VERSION: u32 = 1;

#[derive(Clone)]
pub(crate) struct Kept {
    tables: Tables,
    game: String,
}

impl Kept {
    pub(crate) fn new(tables: &Tables, ring: &Ring) -> Self {
        let &Ring { rules: Rules { pick, troughs, relay, capture, end }, players, holes, .. } = ring;
        let game = format!("v{VERSION}-p{players}-n{holes}-{pick}-{troughs}-{relay}-{capture}-{end}");
        Self { tables: tables.clone(), game }
    }

    fn name(&self, table: &str) -> String {
        format!("{}/{table}", self.game)
    }

    pub(crate) fn keep(&self, run: &Run, table: &str, bytes: &[u8]) {
        self.tables.keep(run, &self.name(table), bytes);
    }

    pub(crate) fn read(&self, run: &Run, table: &str, len: usize) -> Option<Pages> {
        self.tables.read(run, &self.name(table), len)
    }

    pub(crate) fn map(&self, run: &Run, table: &str, len: usize) -> Option<(Pages, Seal)> {
        self.tables.map(run, &self.name(table), len)
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use fastrand::Rng;
    use relay_mancala_board::Lanes;
    use relay_mancala_rules::Preset;
    use relay_mancala_runtime::Budget;

    use super::*;
    use crate::{endgame::Endgame, static_bounds::StaticBounds, training::Trainer};

    fn kalah(folder: &Path) -> (Ring, Kept) {
        let ring = Ring::for_stones(Preset::Kalah.rules(), 2, 4, 40);
        let kept = Kept::new(&Tables::open(folder).unwrap(), &ring);
        (ring, kept)
    }

    /// Without any work it has only the layers that are kept.
    fn endgame(run: &Run, ring: &Ring, kept: Option<&Kept>, stones: u64, work: u64) -> Endgame {
        let mut endgame = Endgame::new(run, ring, kept.cloned()).unwrap();
        endgame.grow::<Lanes<16>>(run, ring, stones, work).unwrap();
        endgame
    }

    fn values(endgame: &Endgame, stones: usize) -> Vec<Option<i64>> {
        let mut rng = Rng::with_seed(1);
        let mut deal = || {
            let mut sides = [0; 2];
            (0..stones).for_each(|_| sides[rng.usize(..2)] += 1 << (8 * rng.u32(..4)));
            sides
        };
        (0..3000).map(|_| endgame.value(deal())).collect()
    }

    #[test]
    fn no_value_comes_from_a_damaged_part_and_no_layer_is_built_on_one() {
        let (run, folder) = (&Run::new(&Budget::default()), tempfile::tempdir().unwrap());
        let ((ring, kept), mut rng) = (kalah(folder.path()), Rng::with_seed(2));
        let right = endgame(run, &ring, None, 20, u64::MAX);
        endgame(run, &ring, Some(&kept), 14, u64::MAX);
        for most in 14..20 {
            let stones = rng.usize(10..=most);
            let path = folder.path().join(kept.name(&format!("endgame-{stones}")));
            let mut bytes = fs::read(&path).unwrap();
            for at in (0..bytes.len() * 9 / 10).step_by(5000) {
                bytes[at + rng.usize(..100)] ^= 1 << rng.u8(..8);
            }
            fs::write(path, bytes).unwrap();

            let mut mapped = endgame(run, &ring, Some(&kept), 40, 0);
            assert_eq!(mapped.stones(), most);
            let found = values(&mapped, stones);
            assert!(found.contains(&None) && found.iter().any(Option::is_some));
            assert!(found.iter().zip(values(&right, stones)).all(|(&found, right)| found.or(right) == right));
            mapped.grow::<Lanes<16>>(run, &ring, most as u64 + 1, u64::MAX).unwrap();
            let mended = endgame(run, &ring, Some(&kept), 40, 0);
            assert!([stones, most + 1].iter().all(|&at| values(&mended, at) == values(&right, at)));
        }
    }

    #[test]
    fn a_change_to_what_is_kept_comes_with_a_new_version() {
        let (run, folder) = (&Run::new(&Budget::default()), tempfile::tempdir().unwrap());
        let (ring, kept) = kalah(folder.path());
        endgame(run, &ring, Some(&kept), 9, u64::MAX);
        StaticBounds::new(run, &ring).unwrap().unwrap().keep(run, &kept);
        Trainer::new(run, &ring).unwrap().keep(run, &kept);
        let file = |table| fs::read(folder.path().join(kept.name(table))).unwrap();
        let digest =
            |table| file(table).iter().fold(0, |sum: u32, &byte| sum.wrapping_mul(31) ^ u32::from(byte));
        assert_eq!(
            (VERSION, digest("endgame-9"), digest("static-bounds"), file("network").len()),
            (1, 3_729_141_833, 2_627_258_535, 115_894)
        );
    }
}
