//! Plain sowing, which adds whole laps at once, against a model that drops one stone at a time.

use fastrand::Rng;
use relay_mancala_rules::{Capture, End, Game, Pick, Player, Position, Relay, Rules, Troughs};

struct Model {
    rules: Rules,
    /// Each side's holes, and then its trough.
    sides: Vec<Vec<u64>>,
    holes: usize,
    mover: usize,
    lost_alone: bool,
}

impl Model {
    fn is_empty(&self, seat: usize) -> bool {
        self.sides[seat][..self.holes].iter().all(|&count| count == 0)
    }

    fn moves(&self) -> Vec<(usize, usize)> {
        let all = (0..self.sides.len()).flat_map(|seat| (0..self.holes).map(move |index| (seat, index)));
        all.filter(|&(seat, index)| self.sides[seat][index] > 0 && !self.lost_alone)
            .filter(|&(seat, _)| self.rules.pick == Pick::Any || seat == self.mover)
            .collect()
    }

    /// Ends the game or passes, as the rules say.
    fn settle(&mut self) {
        let seats = 0..self.sides.len();
        if self.rules.end == End::Side && seats.clone().any(|seat| self.is_empty(seat)) {
            for side in &mut self.sides {
                for index in 0..self.holes {
                    side[self.holes] += std::mem::take(&mut side[index]);
                }
            }
        }
        if !self.lost_alone && !seats.clone().all(|seat| self.is_empty(seat)) {
            while self.moves().is_empty() {
                self.mover = (self.mover + 1) % seats.end;
            }
        }
    }

    /// Returns whether the turn goes on.
    fn play(&mut self, (mut seat, mut index): (usize, usize)) -> bool {
        let (mover, trough, players) = (self.mover, self.holes, self.sides.len());
        let mut hand = std::mem::take(&mut self.sides[seat][index]);
        while hand > 0 {
            (seat, index) = if index == trough { ((seat + 1) % players, 0) } else { (seat, index + 1) };
            if index == trough && seat != mover && self.rules.troughs == Troughs::Own {
                continue;
            }
            self.sides[seat][index] += 1;
            hand -= 1;
            if hand == 0 && index != trough && self.sides[seat][index] > 1 && self.rules.relay == Relay::On {
                hand = std::mem::take(&mut self.sides[seat][index]);
            }
        }
        if self.rules.capture != Capture::None
            && seat == mover
            && index != trough
            && self.sides[seat][index] == 1
        {
            let facing = std::mem::take(&mut self.sides[1 - seat][trough - 1 - index]);
            if facing > 0 || self.rules.capture == Capture::Always {
                self.sides[seat][index] = 0;
                self.sides[seat][trough] += facing + 1;
            }
        }
        let in_own_trough = (seat, index) == (mover, trough);
        if !in_own_trough {
            self.mover = (mover + 1) % players;
            self.lost_alone = players == 1;
        }
        self.settle();
        in_own_trough && self.mover == mover
    }
}

fn play_a_random_game(rules: Rules, players: usize, rng: &mut Rng) {
    let (holes, fullest) = (rng.usize(1..=7), [1, 3, 6, 60][rng.usize(..4)]);
    let sides: Vec<Vec<u64>> =
        (0..players).map(|_| (0..=holes).map(|_| rng.u64(..=fullest)).collect()).collect();
    let mover = rng.usize(..players);
    let start = Position::from_cells(holes, sides.concat(), Player::new(mover)).unwrap();
    let mut game = Game::new(rules, start.clone()).unwrap();
    let mut model = Model { rules, sides, holes, mover, lost_alone: false };
    model.settle();
    loop {
        let position = game.position();
        assert_eq!(
            (position.cells(), game.mover().seat()),
            (&*model.sides.concat(), model.mover),
            "{rules:?} {start}"
        );
        assert_eq!(position.to_string().parse().as_ref(), Ok(position));
        let moves: Vec<_> = game.moves().collect();
        let places: Vec<_> =
            moves.iter().map(|hole| (hole.side.seat(), usize::from(hole.number) - 1)).collect();
        assert_eq!(places, model.moves(), "{rules:?} {position}");
        assert_eq!(game.is_over(), moves.is_empty());
        if moves.is_empty() {
            return;
        }
        let choice = rng.usize(..moves.len());
        assert_eq!(game.play(moves[choice]).unwrap().again, model.play(places[choice]), "{rules:?} {start}");
    }
}

#[test]
fn whole_games_agree_under_every_rule_set() {
    let mut rng = Rng::with_seed(1);
    for players in [1, 2, 3, 8] {
        for rules in Rules::all(players) {
            (0..80 / players).for_each(|_| play_a_random_game(rules, players, &mut rng));
        }
    }
}
