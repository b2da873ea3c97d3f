//! Choosing the moves of a certificate from what the search has proved. The checker's walk asks for them.

use std::sync::Mutex;

use fearless_simd::{Simd, dispatch};
use relay_mancala_board::Board;
use relay_mancala_proof::Layer;
use relay_mancala_rules::Game;
use relay_mancala_runtime::{Meter, Run, Stopped};

use crate::{
    alpha_beta::Searcher,
    child::{Child, Node, Slots, seen_by},
    expansion::Plan,
    knowledge::Knowledge,
    score_state::ScoreState,
    side::MOST_HOLES,
};

/// Threads take positions in parcels of this many.
const PARCEL: usize = 128;
/// What a point of lead to spare takes off the logarithm of a proof's size, and a point above the floor adds.
const SIZE_A_POINT: f32 = 0.3;

/// For each position of a layer, a cell whose move reaches the threshold that `question` asks of it.
pub(crate) fn advise<B: Board, S: ScoreState>(
    run: &Run,
    knowledge: &Knowledge,
    layer: &Layer,
    question: impl Fn(&Game) -> Node<B, S> + Sync,
) -> Result<Vec<u8>, Stopped> {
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
                *cell = ((game.mover().seat() * (ring.holes + 1) + from_mover) % ring.len) as u8;
            }
        }
        Ok(())
    });
    advised.into_iter().collect::<Result<(), Stopped>>().map(|()| cells)
}

struct Adviser<'a, B, S> {
    knowledge: &'a Knowledge,
    searcher: Searcher<'a, B, S>,
    meter: Meter<'a>,
    children: Vec<Child<B, S>>,
}

impl<B: Board, S: ScoreState> Adviser<'_, B, S> {
    /// A move that is known to succeed, or else the one that a search finds.
    fn choose(&mut self, node: &Node<B, S>) -> Result<usize, Stopped> {
        let knowledge = self.knowledge;
        self.children.resize_with(Slots::needed(&knowledge.ring), || Child::blank(node));
        let plan = Plan { network: None, is_tabled: true, takes_any: false, lone: None };
        let open = node.expand(knowledge, plan, &mut self.meter, &mut self.children)?.open;
        let mut sure = Slots::default();
        open.for_each(|slot| sure.add_if(self.children[slot].low >= node.beta, slot));
        if sure.is_empty() {
            return Ok(self.searcher.search_root(node).map_err(|_| Stopped)?.1);
        }
        let slot = dispatch!(knowledge.ring.level, simd => self.cheapest(simd, sure, node.beta));
        Ok(self.children[slot].cell as usize)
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
