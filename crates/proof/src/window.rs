//! A lemma for boards of any length: the stones that a player is sure to bank, judged from her last few holes.
//!
//! The floors are the value of a smaller game that is harder on her than the real one. It knows the piles in her
//! *window*, whose turn it is, and how many stones are still *owed*: sure to be sown into the window some day, as every
//! hole is empty in the end. She lifts only holes of the window, unless it is empty. A rival may lift them too. A hand
//! that is outside may come to rest, or enter with any number of stones, which are then owed no more.
//!
//! The floors start high and are lowered until none exceeds what the next step promises. Each step of the real game is
//! one of these, and it ends with an empty window, nothing owed and floors of zero. So by induction from its end she
//! banks her floor. The checker works the table out itself, so a proof only names the window.

use std::mem;

use relay_mancala_rules::{Capture, End, Game, Pick, Player, Position, Relay, Rules, Troughs, limits};

use crate::{Allowance, Flaw, Promise, Rejection, allowance::Meter};

/// The floors of one player, by the turns that must pass before hers.
///
/// The last is for three turns or more. It holds whoever moves and however she plays.
pub type ByTurn = [u8; 4];
const FORCED: usize = 3;

/// The piles of a window. Any that sends its hand past the trough does the same to the window, so counts stop there.
type Piles = [u8; WindowFloors::WIDEST];

/// The floors of every window of one width, for one rule set and board shape.
pub struct WindowFloors {
    rules: Rules,
    players: usize,
    holes: usize,
    width: usize,
    /// For each number of stones owed, and in that for each pattern of piles.
    table: Vec<ByTurn>,
    patterns: usize,
}

/// The end of a hand in the window: the pattern that it leaves, times four, plus where its last stone is.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Sown(u32);

impl Sown {
    const IN_A_HOLE: u32 = 0;
    const IN_HER_TROUGH: u32 = 1;
    const BEYOND: u32 = 2;
    /// What lifting an empty hole gives.
    const NOTHING: Self = Self(3);
}

impl WindowFloors {
    /// A window of nine holes would have twenty million patterns.
    pub const WIDEST: usize = 8;

    /// Whether the lemma holds under some rules: any hole may be lifted, every trough is sown, and all stones are played out.
    pub fn suit(Rules { pick, troughs, capture, end, .. }: Rules) -> bool {
        (pick, troughs, capture, end) == (Pick::Any, Troughs::All, Capture::None, End::Board)
    }

    /// About the nanoseconds that the floors of a width take to make.
    pub fn work(width: usize) -> u64 {
        Self::patterns(width) as u64 * 3000
    }

    /// The memory that they take meanwhile.
    pub fn bytes_to_make(width: usize) -> usize {
        let each =
            (Self::most_owed(width) + 1) * (size_of::<ByTurn>() + 1) + (2 * width + 2) * size_of::<Sown>();
        Self::patterns(width) * each
    }

    fn patterns(width: usize) -> usize {
        (3..width + 3).product()
    }

    /// The most stones that count as owed. One hand of more crosses the whole window.
    fn most_owed(width: usize) -> usize {
        width + 2
    }

    /// Works out the floors of each player's last `width` holes.
    pub fn new(game: &Game, width: usize, allowance: &Allowance) -> Result<Self, Rejection> {
        Self::within(game, width, &Meter::new(allowance))
    }

    pub(crate) fn within(game: &Game, width: usize, meter: &Meter) -> Result<Self, Rejection> {
        let (rules, players, holes) = (game.rules(), game.position().players(), game.position().holes());
        (Self::suit(rules) && players > 1 && (1..=holes.min(Self::WIDEST)).contains(&width))
            .ok_or(Flaw::NoWindow(width))?;
        let (patterns, hands_each) = (Self::patterns(width), 2 * width + 2);
        let entries = patterns * (Self::most_owed(width) + 1);
        meter.hold(Self::bytes_to_make(width))?;
        // Any start is sound, and this one leaves room to add a stone.
        let high = u8::MAX - 1;
        let mut floors = Self { rules, players, holes, width, table: vec![[high; _]; entries], patterns };
        let mut sowing = vec![high; entries];
        (floors.table[0], sowing[0]) = ([0; _], 0);

        let mut hands = Vec::with_capacity(patterns * hands_each);
        for pattern in 0..patterns {
            meter.pass_over(500)?;
            floors.list_hands(pattern, &mut hands);
        }
        // No step adds to what is owed.
        for owed in 0..=Self::most_owed(width) {
            let mut any_fell = true;
            while mem::take(&mut any_fell) {
                for (pattern, hands) in hands.chunks(hands_each).enumerate() {
                    meter.pass_over(50)?;
                    any_fell |= floors.lower(&mut sowing, owed, pattern, hands);
                }
            }
        }
        Ok(floors)
    }

    /// The holes of a window.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.table[..])
    }

    /// Refuses floors that were made for another game.
    pub(crate) fn check_game(&self, game: &Game) -> Result<(), Flaw> {
        let shape = (game.rules(), game.position().players(), game.position().holes());
        (shape == (self.rules, self.players, self.holes)).ok_or(Flaw::NoWindow(self.width))
    }

    /// The floors of a pattern, whose number has the farthest hole as its leading digit.
    #[inline(always)]
    pub fn get(&self, pattern: usize, owed: usize) -> ByTurn {
        self.table[owed.min(Self::most_owed(self.width)) * self.patterns + pattern]
    }

    /// The floors of the player in a seat, from the stones in each cell of the ring.
    pub fn of_seat(&self, seat: usize, stones: impl Fn(usize) -> u64) -> ByTurn {
        let Self { players, holes, width, .. } = *self;
        let (first, first_before) = (seat * (holes + 1), (seat + players - 1) % players * (holes + 1));
        // A pile only grows until it is lifted, so what would now pass the trough before her side will do so.
        let overflow = |hole: usize| stones(first_before + hole).saturating_sub((holes - hole) as u64);
        let owed = (0..holes).map(overflow).chain((first..first + holes - width).map(&stones)).sum::<u64>();
        self.get(self.number(|hole| stones(first + holes - width + hole)), owed.min(u8::MAX.into()) as usize)
    }

    /// Bounds on the final lead of `hero`.
    pub fn bounds(&self, position: &Position, hero: Player) -> (i64, i64) {
        let (players, mut floors) = (self.players, [ByTurn::default(); limits::PLAYERS]);
        let seat = |after_hero: usize| (hero.seat() + after_hero) % players;
        for (after_hero, floors) in floors[..players].iter_mut().enumerate() {
            *floors = self.of_seat(seat(after_hero), |cell| position.cells()[cell]);
        }
        let mover = (position.mover().seat() + players - hero.seat()) % players;
        let ahead = |rival| position.trough(Player::new(seat(rival))) as i64 - position.trough(hero) as i64;
        Self::lead_bounds(&floors[..players], mover, ahead, position.stones_left() as i64)
    }

    /// Whether a promise about the lead of `hero` is kept if the promising side just banks its floors.
    pub fn secure(&self, position: &Position, hero: Player, promise: Promise) -> bool {
        let (low, high) = self.bounds(position, hero);
        match promise {
            Promise::AtLeast(bound) => low >= bound,
            Promise::AtMost(bound) => high <= bound,
        }
    }

    /// Bounds on the final lead of the player in seat 0, from each seat's floors and how far each rival is ahead of her.
    #[inline(always)]
    pub fn lead_bounds(
        floors: &[ByTurn],
        mover: usize,
        ahead: impl Fn(usize) -> i64,
        left: i64,
    ) -> (i64, i64) {
        let players = floors.len();
        let played = |seat: usize| i64::from(floors[seat][((seat + players - mover) % players).min(FORCED)]);
        // The stones that rivals are sure of and the fullest trough that they make, for either side's strategy.
        let (mut unwilling, mut willing) = ((0, i64::MIN), (0, i64::MIN));
        for (rival, floors) in floors.iter().enumerate().skip(1) {
            let with = |(sum, fullest): (i64, i64), sure: i64| (sum + sure, fullest.max(ahead(rival) + sure));
            (unwilling, willing) = (with(unwilling, floors[FORCED].into()), with(willing, played(rival)));
        }
        // All that nobody is sure of goes to the fullest rival at worst, and to her at best.
        (2 * played(0) - (left - unwilling.0) - unwilling.1, left - willing.0 - willing.1)
    }

    /// The least pile that sends its hand past the trough.
    fn cap(&self, hole: usize) -> usize {
        self.width - hole + 1
    }

    fn number(&self, stones: impl Fn(usize) -> u64) -> usize {
        let digit = |hole: usize| stones(hole).min(self.cap(hole) as u64) as usize;
        (0..self.width).fold(0, |number, hole| number * (self.cap(hole) + 1) + digit(hole))
    }

    /// Appends the end of each lift, and then of each hand of 1, 2, ... stones that enters.
    fn list_hands(&self, mut pattern: usize, hands: &mut Vec<Sown>) {
        let mut piles = Piles::default();
        for hole in (0..self.width).rev() {
            let states = self.cap(hole) + 1;
            (pattern, piles[hole]) = (pattern / states, (pattern % states) as u8);
        }
        hands.extend((0..self.width).map(|hole| {
            let mut lifted = piles;
            match mem::take(&mut lifted[hole]) {
                0 => Sown::NOTHING,
                hand => self.sow(lifted, hole + 1, hand.into()),
            }
        }));
        hands.extend((1..=self.width + 2).map(|hand| self.sow(piles, 0, hand)));
    }

    /// Sows a hand from the hole `first` on, with any relays within the window.
    fn sow(&self, mut piles: Piles, mut first: usize, mut hand: usize) -> Sown {
        let stop = loop {
            let last = first + hand - 1;
            piles[first..self.width.min(last + 1)].iter_mut().for_each(|stones| *stones += 1);
            if last >= self.width {
                break if last == self.width { Sown::IN_HER_TROUGH } else { Sown::BEYOND };
            }
            if piles[last] == 1 || self.rules.relay == Relay::Off {
                break Sown::IN_A_HOLE;
            }
            (first, hand) = (last + 1, mem::take(&mut piles[last]).into());
        };
        Sown(4 * self.number(|hole| piles[hole].into()) as u32 + stop)
    }

    /// The floors once the turn that is under way has ended, by the turns that had to pass before hers.
    fn after_the_turn(&self, floors: ByTurn) -> ByTurn {
        [floors[(self.players - 1).min(FORCED)], floors[0], floors[1], floors[FORCED]]
    }

    /// Lowers the floors of a pattern to what the next step promises, and returns whether any was too high.
    /// `sowing` has her floors while her own hand is outside.
    fn lower(&mut self, sowing: &mut [u8], owed: usize, pattern: usize, hands: &[Sown]) -> bool {
        let after = |Sown(sown): Sown, owed: usize| -> ByTurn {
            let at = owed * self.patterns + sown as usize / 4;
            let (mut going_on, mut ended) = (self.table[at], self.after_the_turn(self.table[at]));
            match sown % 4 {
                Sown::IN_A_HOLE => return ended,
                Sown::IN_HER_TROUGH => ended[0] = going_on[0],
                _ => going_on[0] = sowing[at],
            }
            (if sown % 4 == Sown::BEYOND { going_on } else { ended }).map(|floor| floor + 1)
        };
        let least = |first: ByTurn, second: ByTurn| std::array::from_fn(|at| first[at].min(second[at]));
        let at = owed * self.patterns + pattern;
        let (lifts, entries) = hands.split_at(self.width);

        // A hand outside comes to rest or enters. The last entry stands for all larger ones too.
        let outside = (1..).zip(entries).map(|(hand, &sown)| after(sown, owed.saturating_sub(hand)));
        let mut promised = outside.fold(self.after_the_turn(self.table[at]), least);
        let (while_sowing, mut her_best) = (promised[0].min(sowing[at]), None);
        for lifted in lifts.iter().filter(|&&sown| sown != Sown::NOTHING).map(|&sown| after(sown, owed)) {
            (promised, her_best) = (least(promised, lifted), her_best.max(Some(lifted[0])));
        }
        promised[0] = her_best.unwrap_or(while_sowing);

        let floors = least(self.table[at], promised);
        (mem::replace(&mut self.table[at], floors), mem::replace(&mut sowing[at], while_sowing))
            != (floors, while_sowing)
    }
}
