//! What the exact search must know besides the holes: who plays with whom, and whose trough is the one to beat.
//!
//! A value is the change still to come in the lead of one player, the hero. It is counted for the team that is to
//! move, so negated for her opponents, and lies between `-left` and `left`.

use relay_mancala_board::{Board, Ring};
use relay_mancala_rules::{Player, Position, limits};

/// What one move does to the score.
pub(super) struct ScoreChange<S> {
    pub(super) score: S,
    /// For the team that moved.
    pub(super) gain: i64,
    /// The stones that went into troughs.
    pub(super) banked: i64,
    /// Whether that team moves next too.
    pub(super) same_team: bool,
}

pub(super) trait ScoreState: Copy + Send + Sync + 'static {
    /// The number of players, where the type fixes it.
    const PLAYERS: Option<usize>;

    fn of(position: &Position, hero: Player) -> Self;

    /// The mover's seat counted from the hero's, where that matters.
    fn seat(self) -> Option<usize>;

    /// How far the trough of the rival in a seat, counted from the hero's, is behind the fullest rival's.
    fn behind(self, _seat: usize) -> i64 {
        0
    }

    /// Bounds on the value if each player, from the mover on, can be sure to bank so many of the stones left.
    fn bounds(self, sure: &[i64], left: i64) -> (i64, i64);

    /// The step to `board`, after which the player `seats` further on is to move.
    fn step<B: Board>(self, ring: &Ring, board: &B, seats: usize) -> ScoreChange<Self>;

    /// How many different codes there are with up to `stones` stones left.
    fn codes(players: usize, stones: u64) -> Option<u64>;

    /// A number below `codes`, shared only by states that give equal values with `left` stones left.
    fn code(self, players: usize, stones: u64, left: u64) -> u64;
}

/// Two players: the value depends on the holes alone.
#[derive(Clone, Copy)]
pub(super) struct TwoPlayer;

impl ScoreState for TwoPlayer {
    const PLAYERS: Option<usize> = Some(2);

    fn of(_: &Position, _: Player) -> Self {
        Self
    }

    #[inline(always)]
    fn seat(self) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn bounds(self, sure: &[i64], left: i64) -> (i64, i64) {
        (2 * sure[0] - left, left - 2 * sure[1])
    }

    #[inline(always)]
    fn step<B: Board>(self, ring: &Ring, board: &B, seats: usize) -> ScoreChange<Self> {
        let (mine, theirs) = (board.haul(ring) as i64, board.get(ring.trough(1)) as i64);
        ScoreChange { score: self, gain: mine - theirs, banked: mine + theirs, same_team: seats == 0 }
    }

    fn codes(_: usize, _: u64) -> Option<u64> {
        Some(1)
    }

    #[inline(always)]
    fn code(self, _: usize, _: u64, _: u64) -> u64 {
        0
    }
}

/// Three or more players, all against the hero.
#[derive(Clone, Copy)]
pub(super) struct Paranoid {
    /// The mover's seat, counted from the hero's.
    mover: usize,
    /// How far each rival's trough is behind the fullest of them, in turn order after the hero.
    behind: [u64; limits::PLAYERS - 1],
}

impl ScoreState for Paranoid {
    const PLAYERS: Option<usize> = None;

    fn of(position: &Position, hero: Player) -> Self {
        let players = position.players();
        let fullest = (position.trough(hero) as i64 - position.lead(hero)) as u64;
        let mut behind = [0; _];
        for seat in 1..players {
            behind[seat - 1] = fullest - position.trough(Player::new((hero.seat() + seat) % players));
        }
        Self { mover: (position.mover().seat() + players - hero.seat()) % players, behind }
    }

    #[inline(always)]
    fn seat(self) -> Option<usize> {
        Some(self.mover)
    }

    #[inline(always)]
    fn behind(self, seat: usize) -> i64 {
        self.behind[seat - 1] as i64
    }

    #[inline(always)]
    fn bounds(self, sure: &[i64], left: i64) -> (i64, i64) {
        let players = sure.len();
        let sure = |seat: usize| sure[if seat < self.mover { seat + players } else { seat } - self.mover];
        let (mut withheld, mut rise) = (0, 0);
        for seat in 1..players {
            withheld += sure(seat);
            rise = rise.max(sure(seat) - self.behind[seat - 1] as i64);
        }
        let (low, high) = (2 * sure(0) - left, left - withheld - rise);
        if self.mover == 0 { (low, high) } else { (-high, -low) }
    }

    #[inline(always)]
    fn step<B: Board>(mut self, ring: &Ring, board: &B, seats: usize) -> ScoreChange<Self> {
        let wrap = |seat: usize| if seat < ring.players { seat } else { seat - ring.players };
        let mover = self.mover;
        let gained = |seat: usize| board.get(ring.trough(wrap(seat + ring.players - mover)));
        let behind = &mut self.behind[..ring.players - 1];
        let rise =
            (1..).zip(&*behind).map(|(seat, &behind)| gained(seat).saturating_sub(behind)).max().unwrap_or(0);
        (1..).zip(behind).for_each(|(seat, behind)| *behind = *behind + rise - gained(seat));
        self.mover = wrap(mover + seats);

        let hero_gain = gained(0) as i64 - rise as i64;
        ScoreChange {
            score: self,
            gain: if mover == 0 { hero_gain } else { -hero_gain },
            banked: (0..ring.players).map(gained).sum::<u64>() as i64,
            same_team: (mover == 0) == (self.mover == 0),
        }
    }

    fn codes(players: usize, stones: u64) -> Option<u64> {
        (stones + 1).checked_pow(players as u32 - 2)?.checked_mul((players * (players - 1)) as u64)
    }

    #[inline(always)]
    fn code(self, players: usize, stones: u64, left: u64) -> u64 {
        let behind = &self.behind[..players - 1];
        let fullest =
            behind.iter().position(|&behind| behind == 0).expect("some rival's trough is the fullest");
        // A rival who is `left` or more behind can never overtake.
        let others = behind[..fullest].iter().chain(&behind[fullest + 1..]);
        others.fold((fullest * players + self.mover) as u64, |code, &behind| {
            code * (stones + 1) + behind.min(left)
        })
    }
}
