//! Showing that no line leads to a position, by sowing from the start and un-sowing from the end until they cross.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use relay_mancala_rules::{Game, Hole};

use super::{Destination, invariant::is_plausible};
use crate::{Flaw, Rejection, allowance::Meter};

/// Positions not yet played from, by the stones left, each with its moves from the start or to the end.
type Layers = BTreeMap<u64, HashMap<Game, Vec<Hole>>>;

/// Every move but the last banks a stone. So if there is a line, it has a position among those ahead and the same or
/// a later one among those behind; expanding the first layer of either keeps that true, unless they meet in it.
pub(super) fn rule_out(start: &Game, destination: &Destination, meter: &Meter) -> Result<(), Rejection> {
    if destination.is(start.position()) {
        return Err(Flaw::Refuted(Vec::new()).into());
    }
    let (mut ahead, mut behind) = (Layers::new(), Layers::new());
    let add = |layers: &mut Layers, game: Game, line: Vec<Hole>| {
        meter.remember(&game).and(meter.hold(2 * size_of_val(&line[..])))?;
        layers.entry(game.position().stones_left()).or_default().insert(game, line);
        Ok::<(), Rejection>(())
    };
    let take_back = |behind: &mut Layers, last, cells, line: &[Hole]| {
        meter.generate_lift(start)?;
        destination.take_back(last, cells, |cell, before| {
            meter.generate_lift(start)?;
            match before
                .filter(|game| is_plausible(game.rules(), game.position()))
                .zip(start.position().hole_at(cell))
            {
                Some((game, hole)) => add(behind, game, [&[hole], line].concat()),
                None => Ok(()),
            }
        })
    };
    add(&mut ahead, start.clone(), Vec::new())?;
    destination.landings().try_for_each(|(last, cells)| take_back(&mut behind, last, cells, &[]))?;

    while let (Some((&most, early)), Some((&least, late))) =
        (ahead.last_key_value(), behind.first_key_value())
        && most >= least
    {
        let goes_forwards = early.len() <= late.len();
        let left = if goes_forwards { most } else { least };
        let (early, late) =
            (ahead.remove(&left).unwrap_or_default(), behind.remove(&left).unwrap_or_default());
        if let Some(line) =
            early.iter().filter_map(|(game, line)| Some([&line[..], late.get(game)?].concat())).min()
        {
            return Err(Flaw::Refuted(line).into());
        }
        for (game, line) in if goes_forwards { early } else { late } {
            if !goes_forwards {
                take_back(&mut behind, start.position().holes(), game.position().cells().to_vec(), &line)?;
                continue;
            }
            for hole in game.moves() {
                let (next, played) = meter.try_move(&game, hole)?;
                if played.again && destination.troughs_fit(next.position()) {
                    add(&mut ahead, next, [&line[..], &[hole]].concat())?;
                }
            }
        }
    }
    Ok(())
}
