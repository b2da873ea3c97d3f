//! The evidence for a promise that a search has proved: a strategy where that is small, and else a certificate.

use relay_mancala_proof::{Claim, Floor, Floors, Layer, Promise, Proof, fits_a_certificate};
use relay_mancala_rules::Game;

use super::{
    searches::{Guide, Searches},
    shortfall::Shortfall,
};
use crate::checking::{Checked, confirm_certificate, confirm_floors};

/// A strategy can be read and played against, so one with up to this many replies is preferred to a certificate.
const READABLE_REPLIES: u64 = 3000;
/// The same for an outcome, whose strategy is the more often played against.
const PLAYABLE_REPLIES: u64 = 20_000;
/// The most replies against any strategy. Its entries then fit a proof file.
const MOST_REPLIES: u64 = 8_000_000;
/// The floors of this many patterns are always worth having, as the engine keeps them.
const FEW_PATTERNS: u64 = 25_000;
/// What the tables have lost must be searched again, for at most this many positions for each move that is allowed.
const POSITIONS_A_MOVE: u64 = 4;
/// A move of a certificate takes about this much memory until its layer is done.
const BYTES_A_MOVE: u64 = 24;

/// The checker has accepted a promise.
pub(crate) struct Shown {
    pub(crate) checked: Checked,
    /// Whether it is kept before the other side gets to move.
    pub(crate) needs_no_reply: bool,
}

/// Adds the evidence for a promise to a proof about `game`, unless the other side has more than about `most_moves`
/// moves against it. If it fails, the proof is as it was.
pub(crate) fn show(
    searches: &mut Searches,
    game: &Game,
    promise: Promise,
    guide: Guide,
    most_moves: u64,
    proof: &mut Proof,
) -> Result<Shown, Shortfall> {
    // Making and checking the floors of a pattern takes about as long as a move of a certificate.
    let patterns = Floors::patterns(game.position().holes()).unwrap_or(0) as u64;
    let can_certify = fits_a_certificate(game.position());
    let preferred =
        if matches!(proof.claim, Claim::Outcome { .. }) { PLAYABLE_REPLIES } else { READABLE_REPLIES };
    let most_replies = match can_certify {
        true => preferred.max(patterns / 8).min(most_moves / 8),
        false => MOST_REPLIES.min(most_moves / 2),
    };
    let mut opening = match &guide {
        Guide::Opening(start, line) if start == game.position() => line.clone().into_iter(),
        _ => Vec::new().into_iter(),
    };
    match searches.strategy(game, promise, guide, most_replies) {
        Ok(strategy) => {
            proof.strategy.extend(strategy.moves);
            strategy.window.inspect(|window| proof.add_window(window.width()));
            return Ok(Shown { checked: strategy.checked, needs_no_reply: strategy.needs_no_reply });
        }
        Err(Shortfall::TooLarge | Shortfall::Memory) if can_certify => {}
        Err(shortfall) => return Err(shortfall),
    }

    let (run, hero) = (searches.run, searches.hero);
    let exact = searches.exact().ok_or_else(|| Shortfall::of(run))?;
    let check = |table: &[Floor]| confirm_floors(run, game, table);
    let floors = match proof.certificate() {
        // Both sides' walks use the same lemma.
        Some(certificate) => certificate.floors.as_ref().and_then(|_| exact.lemma(None)),
        None => exact.lemma((1..=most_moves.max(FEW_PATTERNS)).contains(&patterns).then_some(&check)),
    };
    let window =
        exact.window_floors().filter(|_| proof.certificate().is_none() || !proof.windows().is_empty());
    // In a layer the bound is zero, and the others want her to fall short of one.
    let lead = i64::from(matches!(promise, Promise::AtMost(_)));
    let most_positions = run.positions().saturating_add(most_moves.saturating_mul(POSITIONS_A_MOVE));
    let adviser = &mut |layer: &Layer| match opening.next() {
        // Until her first turn ends, each layer is one position.
        Some(hole) => Some(vec![game.position().cell_of(hole)? as u8]),
        None if run.positions() > most_positions => None,
        None => exact.advise(layer, hero, lead).ok(),
    };
    let has_room = run.free_memory() / BYTES_A_MOVE > most_moves;
    let (moves, checked) = confirm_certificate(
        run,
        game,
        hero,
        promise,
        (floors.as_deref(), window.as_deref()),
        adviser,
        most_moves,
    )
    .ok_or_else(|| if has_room && !run.is_spent() { Shortfall::TooLarge } else { Shortfall::of(run) })?;

    window.inspect(|window| proof.add_window(window.width()));
    let certificate = proof.certificate_mut();
    certificate.floors = floors.map(|floors| floors.packed().clone());
    match promise {
        Promise::AtLeast(_) => certificate.at_least = Some(moves),
        Promise::AtMost(_) => certificate.at_most = Some(moves),
    }
    Ok(Shown { checked, needs_no_reply: false })
}
