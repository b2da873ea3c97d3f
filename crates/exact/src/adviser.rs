//! Choosing the moves of a certificate from what the search has proved. The checker's walk asks for them.

use std::sync::Mutex;

use fearless_simd::{Simd, dispatch};
use relay_mancala_board::Board;
use relay_mancala_proof::Layer;
use relay_mancala_rules::Game;
use relay_mancala_runtime::{Meter, Run, Stopped};

use crate::{
    alpha_beta::{Interrupt, Searcher},
    child::{Child, Node, Slots, seen_by},
    expansion::Plan,
    knowledge::{Knowledge, Tally},
    score_state::ScoreState,
    side::MOST_HOLES,
};

/// Threads take positions in parcels of this many.
const PARCEL: usize = 128;
/// What a point of lead to spare takes off the logarithm of a proof's size, and a point above the floor adds.
const SIZE_A_POINT: f32 = 0.3;

/// A longer search is left to the caller, who can let the tables grow meanwhile.
const QUICK_WORK: u64 = 20_000_000;
/// Stands for the move of such a position.
pub(crate) const HARD: u8 = u8::MAX;

/// For each position of a layer, a cell whose move reaches the threshold that `question` asks of it, or [`HARD`].
/// Also returns what was searched.
pub(crate) fn advise<B: Board, S: ScoreState>(
    run: &Run,
    knowledge: &Knowledge,
    layer: &Layer,
    question: impl Fn(&Game) -> Node<B, S> + Sync,
) -> Result<(Vec<u8>, Tally), Stopped> {
    let (ring, mut cells) = (&knowledge.ring, vec![0; layer.size()]);
    let threads = run.threads().min(layer.size() / (2 * PARCEL)).max(1);
    let parcels = Mutex::new((0..).step_by(PARCEL).zip(cells.chunks_mut(PARCEL)));
    let next = || parcels.lock().expect("no holder panics").next();
    let advised = run.in_parallel(threads, |_| {
        let searcher = Searcher::new(run, knowledge, u64::MAX, false);
        let mut adviser = Adviser { knowledge, searcher, meter: run.meter(), children: Vec::new() };
        while let Some((first, cells)) = next() {
            for (index, cell) in (first..).zip(cells) {
                let game = layer.game(index);
                let from_mover = adviser.choose(&question(&game))?;
                let first_cell = game.mover().seat() * (ring.holes + 1);
                *cell = from_mover.map_or(HARD, |cell| ((first_cell + cell) % ring.len) as u8);
            }
        }
        Ok::<_, Stopped>(adviser.searcher.tally)
    });
    let mut searched = Tally::default();
    advised.into_iter().try_for_each(|tally| tally.map(|tally| searched += tally))?;
    Ok((cells, searched))
}

struct Adviser<'a, B, S> {
    knowledge: &'a Knowledge,
    searcher: Searcher<'a, B, S>,
    meter: Meter<'a>,
    children: Vec<Child<B, S>>,
}

impl<B: Board, S: ScoreState> Adviser<'_, B, S> {
    /// A move that is known to succeed, or else the one that a quick search finds.
    fn choose(&mut self, node: &Node<B, S>) -> Result<Option<usize>, Stopped> {
        let knowledge = self.knowledge;
        self.children.resize_with(Slots::needed(&knowledge.ring), || Child::blank(node));
        let plan = Plan { network: None, is_tabled: true, takes_any: false, lone: None };
        let open = node.expand(knowledge, plan, &mut self.meter, &mut self.children)?.open;
        let mut sure = Slots::default();
        open.for_each(|slot| sure.add_if(self.children[slot].low >= node.beta, slot));
        if sure.is_empty() {
            self.searcher.allow(QUICK_WORK);
            return match self.searcher.search_root(node) {
                Ok((_, cell)) => Ok(Some(cell)),
                Err(Interrupt::Paused) => Ok(None),
                Err(Interrupt::Stopped) => Err(Stopped),
            };
        }
        let slot = dispatch!(knowledge.ring.level, simd => self.cheapest(simd, sure, node.beta));
        Ok(Some(self.children[slot].cell as usize))
    }

    /// The move whose proof looks smallest to the checker, which has the floors and no other table.
    #[inline(always)]
    fn cheapest<V: Simd>(&mut self, simd: V, sure: Slots, beta: i64) -> usize {
        let (knowledge, ring) = (self.knowledge, &*self.knowledge.ring);
        let mut proved = [0; u64::BITS as usize];
        for slot in sure {
            let child = &mut self.children[slot];
            let floors = match ring.holes {
                ..=MOST_HOLES => knowledge.floors(simd, ring, &child.board, child.score, child.left).0,
                _ => knowledge.window_floors(&child.board, child.score, child.left),
            };
            let (low, high) = seen_by(child.same_team, floors);
            (proved[slot], child.low, child.high) = (child.low, child.gain + low, child.gain + high);
            if child.low >= beta {
                return slot;
            }
        }
        if let Some(network) = knowledge.network.as_deref().filter(|_| sure.has_several()) {
            network.forecast(simd, ring, &mut self.children, sure, beta);
        }
        let size = |&slot: &usize| {
            let child = &self.children[slot];
            child.forecast.size - SIZE_A_POINT * (proved[slot] + child.low) as f32
        };
        sure.min_by(|first, second| size(first).total_cmp(&size(second))).expect("some move is sure")
    }
}
