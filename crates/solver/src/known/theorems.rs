//! The statements of docs/theory.md that rule out a one-turn win on a start board.

use std::iter;

use relay_mancala_rules::{Game, Hole, Player, Rules};
use relay_mancala_runtime::Run;

use super::start::Start;
use crate::{answer::Theorem, checking::confirm_haul};

const THREE_STONES: Theorem = Theorem { number: "6", family: "K = 3 from N = 161 on" };

impl Theorem {
    /// Whether the turns of its family are small enough for the checker to try every line.
    pub(super) fn has_small_turns(self) -> bool {
        self != THREE_STONES
    }

    /// The theorem by which the player to move has no one-turn win, if there is one.
    pub(crate) fn about(run: &Run, game: &Game) -> Option<Self> {
        let start = Start::of(game).filter(|start| game.rules() == Rules::default() && start.players > 1)?;
        by_arithmetic(start).or_else(|| two_short_of_the_ring(run, game, start))
    }
}

fn by_arithmetic(Start { players, holes, stones }: Start) -> Option<Theorem> {
    let (players, holes) = (players as u64, holes as u64);
    let ring = players * (holes + 1);
    let is_ring_power_times = |factor: u64| {
        iter::successors(Some(factor * ring), |power| power.checked_mul(ring)).any(|power| power == stones)
    };
    let is_share = |product: u64, part: u64| players.is_multiple_of(part) && stones == product / part;
    let (number, family) = match (players, holes, stones) {
        _ if stones == holes => ("2", "K = N"),
        (2, ..) if stones == ring - 1 => ("2", "K = 2N+1"),
        _ if (stones + 1).is_multiple_of(holes + 1) && ring.is_multiple_of(stones + 1) => {
            ("2", "K = d(N+1)-1, where d divides P")
        }
        (2, ..) if stones == ring => ("3", "K = 2N+2"),
        _ if is_ring_power_times(1) => ("3", "K = M^j, where M = P(N+1)"),
        _ if is_ring_power_times(ring - 1) => ("3", "K = M^j(M-1), where M = P(N+1)"),
        _ if is_share(ring * (ring - 1), 2) => ("4", "K = M(M-1)/2, where M = P(N+1)"),
        _ if is_share(ring * (ring - 1), 3) => ("4", "K = M(M-1)/3, where M = P(N+1)"),
        (4, ..) if is_share(ring * (2 * ring - 1), 4) => ("4a", "K = M(2M-1)/4, where M = P(N+1)"),
        (5 | 6, ..) if is_share(ring * (ring - 2), players) => ("4a", "K = M(M-2)/P, where M = P(N+1)"),
        (2, _, 1) if holes != 2 => ("6", "K = 1 unless N = 2"),
        (2, _, 2) if ![1, 6].contains(&holes) => ("6", "K = 2 unless N is 1 or 6"),
        (_, 16.., 1) => ("6", "K = 1 from N = 16 on"),
        (_, 44.., 2) => ("6", "K = 2 from N = 44 on"),
        (_, 161.., 3) => return Some(THREE_STONES),
        (2, 2, _) if stones % 6_u64.pow(5) == 7376 => ("8", "N = 2 with K = 7376 modulo 6^5"),
        (2, 3, _) if stones % 8_u64.pow(9) == 37_665_342 => ("8", "N = 3 with K = 37665342 modulo 8^9"),
        // The class for five holes begins beyond the limit on stones.
        (2, 4, _) if stones % 10_u64.pow(13) == 3_264_021_570_996 => {
            ("8", "N = 4 with K = 3264021570996 modulo 10^13")
        }
        _ => return None,
    };
    Some(Theorem { number, family })
}

/// This theorem has a premise, which the checker tests by playing two moves.
fn two_short_of_the_ring(run: &Run, game: &Game, start: Start) -> Option<Theorem> {
    let ring = game.position().cells().len() as u64;
    if start.holes < 3 || start.stones != ring - 2 {
        return None;
    }
    let b3 = Hole { side: Player::new(1), number: 3 };
    let (played, _) = confirm_haul(run, game, &mut vec![b3, b3]);
    let (_, keeps_the_turn) = played.end()?;
    let family = match start.players {
        2 => "K = 2N, as b3 b3 ends the turn",
        _ => "K = P(N+1)-2, as b3 b3 ends the turn",
    };
    (!keeps_the_turn).then_some(Theorem { number: "5", family })
}
