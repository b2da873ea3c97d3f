//! A guess at how the search of a move will end, and how long it will take.

use std::hint::select_unpredictable;

/// Both numbers are logarithms to base 2.
#[derive(Clone, Copy, Default)]
pub(crate) struct Forecast {
    /// The odds that the move reaches its threshold.
    pub(crate) odds: f32,
    /// The number of positions to search.
    pub(crate) size: f32,
}

const SURE: f32 = 14.0;
/// Sizes add up as this norm and not as a sum, since the searches of sibling moves share many positions.
const NORM: f32 = 1.3;
/// The power of its chance that a move's size is divided by. It is 1 for true and independent chances.
const CAUTION: f32 = 4.0;

impl Forecast {
    /// For a position that needs no more search than a look at its moves.
    #[inline(always)]
    pub(crate) fn settled(succeeds: bool) -> Self {
        Self { odds: if succeeds { SURE } else { -SURE }, size: 0.0 }
    }

    /// For a position, from those of its moves: one move is searched if it succeeds, and else all are.
    #[inline(always)]
    pub(crate) fn of_moves(moves: impl Iterator<Item = Self>) -> Self {
        let (mut odds, mut all, mut first) = (f32::MIN, 0.0, (f32::MAX, 0.0));
        for forecast in moves {
            odds = odds.max(forecast.odds);
            all += exp2(NORM * forecast.size);
            first =
                select_unpredictable(forecast.price() < first.0, (forecast.price(), forecast.size), first);
        }
        let chance = Self { odds, size: 0.0 }.chance();
        Self { odds, size: log2(1.0 + exp2(chance * first.1 + (1.0 - chance) * log2(all) / NORM)) }
    }

    /// As the team that moved before sees it.
    #[inline(always)]
    pub(crate) fn seen_by(self, same_team: bool) -> Self {
        Self { odds: select_unpredictable(same_team, self.odds, -self.odds), ..self }
    }

    /// Moved a share of the way towards another.
    #[inline(always)]
    pub(crate) fn blended(self, other: Self, share: f32) -> Self {
        let blend = |own: f32, other: f32| own + share * (other - own);
        Self { odds: blend(self.odds, other.odds), size: blend(self.size, other.size) }
    }

    #[inline(always)]
    pub(crate) fn chance(self) -> f32 {
        1.0 / (1.0 + exp2(-self.odds))
    }

    /// Moves are tried cheapest first.
    #[inline(always)]
    pub(crate) fn price(self) -> f32 {
        // Nearly the logarithm of one over the chance, with a longer tail, since the odds are only a guess.
        let doubt = 0.5 * ((self.odds * self.odds + 4.0).sqrt() - self.odds);
        self.size + CAUTION * doubt
    }
}

const ONE: f32 = (127 << 23) as f32;
const OCTAVE: f32 = (1 << 23) as f32;

/// Within 7%, by writing into the exponent of a float. Unlike `f32::exp2` it is the same on every machine.
#[inline(always)]
pub(crate) fn exp2(power: f32) -> f32 {
    f32::from_bits((power.clamp(-100.0, 100.0) * OCTAVE + ONE) as u32)
}

/// The inverse of [`exp2`].
#[inline(always)]
pub(crate) fn log2(number: f32) -> f32 {
    (number.to_bits() as f32 - ONE) / OCTAVE
}
