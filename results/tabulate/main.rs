//! Joins the tables of results/ with the records, the theorems and any new findings, and writes the tables, the maps and
//! the figures in the docs from that. If two sources disagree, it writes nothing.
//!
//!     cargo run --example tabulate [FILE...]

mod figures;
mod sources;
mod verdicts;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use relay_mancala::{Answer, Rules};
use relay_mancala_survey::{Grid, Map, Subject, Verdict};

use crate::{
    figures::Figures,
    verdicts::{ATLASES, LONG_ROWS, ONE_HOLE},
};

type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    let findings: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let written = stale_files(&findings).and_then(|files| {
        files.into_iter().try_for_each(|(path, content)| {
            println!("{}", path.display());
            Ok(fs::write(path, content)?)
        })
    });
    written.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// The files that differ from what they should hold, with that.
fn stale_files(findings: &[PathBuf]) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let results = root.join("results");
    let mut verdicts = sources::tables(&results)?;
    let recorded = sources::records(&mut verdicts, &results.join("records"))?;
    sources::theorems(&mut verdicts)?;
    findings.iter().try_for_each(|path| sources::findings(&mut verdicts, path))?;

    let is_won = |verdict: &Verdict| verdict.one_turn == Answer::Yes;
    let wins: String =
        verdicts.within(&ONE_HOLE).filter(is_won).map(|win| format!("{}\n", win.stones)).collect();
    let mut files = vec![
        (results.join("one-hole-wins.csv"), format!("stones\n{wins}").into_bytes()),
        (
            results.join("no-one-turn-win.csv"),
            csv(verdicts.within(&LONG_ROWS).filter(|verdict| !is_won(verdict))),
        ),
    ];
    for (name, region) in ATLASES {
        let subject = Subject { rules: Rules::default(), players: region.players, strict: false };
        let (grid, mut png) = (Grid::new(region.holes.clone(), region.stones.clone())?, Vec::new());
        Map::of_verdicts(subject, &grid, verdicts.within(&region).map(Ok))?.write_png(&mut png)?;
        files.push((results.join(format!("{name}.png")), png));
        files.push((results.join(format!("{name}.csv")), csv(verdicts.within(&region))));
    }

    let figures = Figures { verdicts: &verdicts, recorded: &recorded };
    let docs = fs::read_dir(root.join("docs"))?.map(|file| Ok(file?.path())).collect::<Result<Vec<_>>>()?;
    for page in docs
        .into_iter()
        .chain([root.join("README.md")])
        .filter(|path| path.extension() == Some("md".as_ref()))
    {
        let filled = figures
            .fill(&fs::read_to_string(&page)?)
            .map_err(|cause| format!("{}: {cause}", page.display()))?;
        files.push((page, filled.into_bytes()));
    }
    files.retain(|(path, content)| !fs::read(path).is_ok_and(|old| old == *content));
    Ok(files)
}

fn csv(verdicts: impl Iterator<Item = Verdict>) -> Vec<u8> {
    let rows = verdicts.map(|Verdict { holes, stones, one_turn, outcome }| {
        format!(
            "{holes},{stones},{one_turn},{}\n",
            outcome.map_or("unknown".into(), |outcome| outcome.to_string())
        )
    });
    format!("holes,stones,one_turn,outcome\n{}", rows.collect::<String>()).into_bytes()
}

#[test]
fn records_theorems_tables_and_docs_agree() {
    let stale: Vec<PathBuf> = stale_files(&[]).unwrap().into_iter().map(|(path, _)| path).collect();
    assert!(stale.is_empty(), "`cargo run --example tabulate` brings these up to date: {stale:?}");
}
