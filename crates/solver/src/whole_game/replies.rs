//! Why a game is lost: how the others answer each of her first moves.

use relay_mancala_proof::{Promise, Strategy};
use relay_mancala_rules::{Game, Hole};
use relay_mancala_runtime::{Run, Stopped};
use serde::Serialize;

use super::{
    plain::after,
    searches::{Guide, Searches},
};

/// A first move of the loser, and the answer to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rebuttal {
    /// Her move.
    #[serde(rename = "move")]
    pub hole: Hole,
    /// If it keeps the turn: one way to finish that, with the greediest move each time.
    pub rest: Vec<Hole>,
    /// The others' moves until she is to move again or is lost whatever follows. It is empty if she is so already.
    pub reply: Vec<Hole>,
}

const LOSS: Promise = Promise::AtMost(-1);

/// For a game that the player to move loses. A reply comes from the strategy, or else from the searches.
pub(crate) fn rebut_each_move(
    run: &Run,
    start: &Game,
    strategy: &Strategy,
    mut searches: Option<&mut Searches>,
) -> Result<Vec<Rebuttal>, Stopped> {
    let (hero, mut meter) = (start.mover(), run.meter());
    let is_open = |game: &Game| LOSS.is_kept(game, hero).is_none();
    let rebut = |hole: Hole| {
        let (mut game, mut rest, mut reply) = (after(start, hole, &mut meter)?.0, Vec::new(), Vec::new());
        while is_open(&game) && game.mover() == hero {
            let tried = game.moves().map(|hole| Ok((hole, after(&game, hole, &mut meter)?.0)));
            let tried = tried.collect::<Result<Vec<_>, Stopped>>()?;
            let greediest = tried.into_iter().max_by_key(|(_, next)| next.position().lead(hero));
            let (hole, next) = greediest.expect("an open game has a move");
            rest.push(hole);
            game = next;
        }
        while is_open(&game) && game.mover() != hero {
            let moves = match strategy.get(game.position()) {
                Some(moves) => moves.clone(),
                None => searches.as_mut().ok_or(Stopped)?.next_moves(&game, LOSS, &Guide::Search)?,
            };
            for hole in moves {
                game = after(&game, hole, &mut meter)?.0;
                reply.push(hole);
            }
        }
        Ok(Rebuttal { hole, rest, reply })
    };
    start.moves().map(rebut).collect()
}
