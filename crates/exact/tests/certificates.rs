//! Certificates of random games, held to plain minimax: what is true gets one, and nothing false holds.

use std::{assert_matches, cell::RefCell, collections::HashMap, sync::LazyLock};

use fastrand::Rng;
use relay_mancala_exact::Engine;
use relay_mancala_proof::{
    Allowance, Claim, Flaw, Floor, Floors, Layer, Packed, Promise, Proof, Rejection, Verified, certify,
    verify,
};
use relay_mancala_rules::{Game, Hole, Player, Position, Rules};
use relay_mancala_runtime::{Budget, Run};
use relay_mancala_testing::{minimax, random_game};

static BUDGET: LazyLock<Budget> = LazyLock::new(Budget::default);

/// A game with its margin, and the parts of a certificate for that before they are packed.
#[derive(Clone)]
struct Case {
    game: Game,
    hero: Player,
    margin: i64,
    /// Hers, and the others'.
    moves: [Vec<u8>; 2],
    table: Vec<Floor>,
}

fn checked(game: &Game, table: &[Floor]) -> Result<Floors, Rejection> {
    Floors::verify(game, table, &Allowance::default())
}

impl Case {
    fn new(game: Game, hero: Player) -> Self {
        let run = Run::new(&Budget { threads: 1, ..BUDGET.clone() });
        let mut search = Engine::new(&run, &game, None).unwrap().begin(&run, &game);
        let table = RefCell::default();
        let floors = search.lemma(Some(&|floors| {
            table.replace(floors.to_vec());
            Some(checked(&game, floors).unwrap())
        }));
        let margin = minimax(&game, hero, &mut HashMap::new());
        let moves = [(Promise::AtLeast(margin), 0), (Promise::AtMost(margin), 1)].map(|(promise, lead)| {
            let mut moves = Vec::new();
            let adviser = &mut |layer: &Layer| {
                search.advise(layer, hero, lead).ok().inspect(|cells| moves.extend(cells))
            };
            certify(&game, hero, promise, floors.as_deref(), None, adviser, &Allowance::default()).unwrap();
            moves
        });
        Self { game, hero, margin, moves, table: table.take() }
    }

    fn judge(&self, margin: i64) -> Result<Verified, Rejection> {
        let mut proof = Proof::new(self.game.rules(), self.game.position().clone(), Claim::Margin { margin });
        let columns: [fn(&Floor) -> u8; 3] = [|of| of.moving, |of| of.waiting, |of| of.sowing];
        let table: Vec<u8> = columns.into_iter().flat_map(|column| self.table.iter().map(column)).collect();
        let certificate = proof.certificate_mut();
        certificate.floors = Some(Packed::of(&table));
        [certificate.at_least, certificate.at_most] =
            self.moves.each_ref().map(|moves| Some(Packed::of(moves)));
        let text = proof.about(self.hero).text().unwrap();
        verify(&Proof::read(text.as_bytes()).unwrap(), &Allowance::default())
    }
}

fn cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    let mut rng = Rng::with_seed(seed);
    let shapes = [(2, 1, 40), (2, 2, 16), (2, 3, 11), (2, 4, 8), (3, 1, 14), (3, 2, 7), (4, 1, 8)];
    shapes.into_iter().cycle().take(count).map(move |(players, holes, stones)| {
        Case::new(random_game(&mut rng, players, holes, stones), Player::new(rng.usize(..players)))
    })
}

#[test]
fn the_true_margin_holds_and_no_other() {
    for case in cases(1, 140) {
        assert_eq!(case.judge(case.margin), Ok(Verified::Wholly), "{:?}", case.game);
        for shift in [-2, -1, 1, 2] {
            assert_matches!(case.judge(case.margin + shift), Err(Rejection::Flawed(_)), "{:?}", case.game);
        }
    }
}

/// No damage could give a false claim better moves than these.
#[test]
fn best_play_cannot_certify_one_point_too_much() {
    for Case { game, hero, margin, table, .. } in cases(2, 280) {
        let (floors, mut known) = (checked(&game, &table).unwrap(), HashMap::new());
        let mut best = |game: Game| {
            let worth = |&hole: &Hole| {
                let mut next = game.clone();
                next.play(hole).unwrap();
                minimax(&next, hero, &mut known) * if game.mover() == hero { 1 } else { -1 }
            };
            game.position().cell_of(game.moves().max_by_key(worth).unwrap()).unwrap() as u8
        };
        for promise in [Promise::AtLeast(margin + 1), Promise::AtMost(margin - 1)] {
            let adviser =
                &mut |layer: &Layer| Some((0..layer.size()).map(|at| best(layer.game(at))).collect());
            let judged = certify(&game, hero, promise, Some(&floors), None, adviser, &Allowance::default());
            assert_matches!(judged, Err(Rejection::Flawed(_)), "{promise:?} for {hero} in {game:?}");
        }
    }
}

#[test]
fn a_damaged_certificate_shows_nothing_false() {
    let (mut rng, mut noticed) = (Rng::with_seed(3), 0);
    for whole in cases(4, 70).filter(|case| case.moves.iter().all(|moves| !moves.is_empty())) {
        for _ in 0..10 {
            let (mut case, side) = (whole.clone(), rng.usize(..2));
            let at = rng.usize(..case.moves[side].len());
            if rng.bool() {
                case.moves[side][at] = rng.u8(..=case.game.position().cells().len() as u8);
            } else {
                let floor = rng.choice(&mut case.table).unwrap();
                *rng.choice([&mut floor.moving, &mut floor.waiting, &mut floor.sowing]).unwrap() =
                    rng.u8(..12);
            }
            noticed += usize::from(case.judge(case.margin).is_err());
            for shift in [-1, 1] {
                assert_matches!(case.judge(case.margin + shift), Err(Rejection::Flawed(_)));
            }

            let mut case = whole.clone();
            case.moves[side].truncate(at);
            assert_eq!(case.judge(case.margin), Err(Flaw::StreamBroken("moves").into()));
        }
        let mut case = whole.clone();
        case.moves[0].push(0);
        assert_eq!(case.judge(case.margin), Err(Flaw::StreamTooLong("moves").into()));
        case.table.pop();
        assert_eq!(case.judge(case.margin), Err(Flaw::StreamBroken("floors").into()));
    }
    assert!(noticed > 200, "only {noticed} changes were noticed");
}

/// The search's floors are the highest that its inequalities allow, so this holds the checker to each of them.
#[test]
fn no_floor_can_be_raised() {
    for (players, rules) in
        (2..=3).flat_map(|players| Rules::all(players).into_iter().map(move |rules| (players, rules)))
    {
        let mut cells = vec![0; 4 * players];
        (0..players).for_each(|seat| cells[4 * seat] = 1);
        let position = Position::from_cells(3, cells, Player::A).unwrap();
        let Case { game, table, .. } = Case::new(Game::new(rules, position).unwrap(), Player::A);
        for (pattern, column) in
            (0..table.len()).flat_map(|pattern| (0..3).map(move |column| (pattern, column)))
        {
            let mut raised = table.clone();
            let Floor { moving, waiting, sowing } = &mut raised[pattern];
            *[moving, waiting, sowing][column] += 1;
            assert_matches!(checked(&game, &raised).err(), Some(Rejection::Flawed(Flaw::FloorTooHigh(_))));
        }
    }
}
