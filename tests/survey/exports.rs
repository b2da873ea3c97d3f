//! Tables, b-files, proofs and maps.

use std::fs;

use relay_mancala_survey::{Shade, read_verdicts};
use serde_json::{Value, json};

use crate::{Folder, VERDICTS};

#[test]
fn json_lines_and_csv_hold_the_same_cells() {
    let folder = Folder::new();
    folder.run(&format!("survey -n 6 -k 13..15 --store s.db {VERDICTS} --csv s.csv --jsonl s.jsonl"));
    let lines: Vec<Value> =
        folder.read("s.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines[1], json!({"holes": 6, "stones": 14, "one_turn": "no", "outcome": "loss"}));
    assert_eq!(json!(read_verdicts(folder.read("s.csv").as_bytes()).unwrap()), json!(lines));
    assert_eq!(
        folder.run("survey export --store s.db --where-one-turn no,unknown --columns stones --csv -"),
        "stones\n13\n14\n"
    );
}

#[test]
fn a_long_row_is_read_back_whole() {
    let table = Folder::new().run("survey -n 1 -k 1..9000 --only turn --store s.db --csv -");
    let verdicts = read_verdicts(table.as_bytes()).unwrap();
    assert!(verdicts.iter().map(|verdict| verdict.stones).eq(1..=9000));
    assert!(verdicts.iter().all(|verdict| verdict.shade() != Shade::Open));
}

#[test]
fn a_b_file_stops_at_the_first_open_term() {
    let folder = Folder::new();
    folder.run("survey -n 6 -k 1..12 --only turn --store s.db");
    folder.run("survey -n 6 -k 14..15 --only turn --store s.db");
    assert_eq!(folder.run("survey export --store s.db --b-file -"), "1 1\n2 6\n3 12\n");
    folder.refuses("survey export --store s.db --b-file b.txt", 0, "stops before (6,13)");
    folder.run("survey -n 6 -k 1..15 --only turn --store s.db --b-file b.txt");
    assert_eq!(folder.read("b.txt"), "1 1\n2 6\n3 12\n4 13\n5 14\n");
}

#[test]
fn a_b_file_gives_a_measure_along_a_row_or_a_column() {
    let terms = |line: &str, measure: &str| {
        Folder::new().run(&format!("survey {line} --store s.db --b-file - --sequence {measure}"))
    };
    assert_eq!(terms("-n 2 -k 4..6", "margin"), "4 2\n5 0\n6 -2\n");
    assert_eq!(terms("-n 1..4 -k 2", "margin"), "1 2\n2 0\n3 4\n4 4\n");
    assert_eq!(terms("-n 4..6 -k 4", "shortest").lines().step_by(2).collect::<Vec<_>>(), ["4 -1", "6 15"]);
}

#[test]
fn kept_and_dropped_proofs_are_both_exported_and_hold() {
    let folder = Folder::new();
    folder.fixture("s.db");
    for (cell, claim) in [
        ("-k 4", "one-turn-win"),
        ("-k 5 --question solve", "one-turn-win"),
        ("-k 6", "no-one-turn-win"),
        ("-k 6 --question solve", "outcome"),
        ("-k 14 --question solve", "outcome"),
        ("-k 4 --question most", "most"),
    ] {
        folder.run(&format!("survey proof --store s.db -n 6 {cell} --proof p.json"));
        assert_eq!(serde_json::from_str::<Value>(&folder.read("p.json")).unwrap()["claim"]["kind"], claim);
        folder.run("verify p.json");
    }
    folder.refuses("survey proof --store s.db -n 6 -k 99", 3, "no answer to `turn` at (6,99)");
}

#[test]
fn maps_show_each_cell_in_its_place() {
    let folder = Folder::new();
    folder.run("survey -n 6..7 -k 12..16 --store s.db");
    let text = folder.run("survey export --store s.db -k 12..17");
    assert!(text.contains("    7 . . . W L ? \n    6 W W L . . ? \n    K 12  14  16\n"), "{text}");

    folder.run("survey export --store s.db --svg m.svg --png m.png");
    let svg = folder.read("m.svg");
    for label in ["K, stones a hole", "N, holes a side", "A wins in one turn (5)", "A loses (2)", "draw (0)"]
    {
        assert!(svg.contains(&format!(">{label}</text>")), "{label}");
    }
    let mut png =
        png::Decoder::new(std::io::Cursor::new(fs::read(folder.path("m.png")).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; png.output_buffer_size().unwrap()];
    let width = png.next_frame(&mut bytes).unwrap().width as usize;
    // Only cells are this wide: the swatches of the legend are smaller.
    let mut rows: Vec<Vec<Shade>> = Vec::new();
    for line in bytes.as_chunks::<3>().0.chunks(width) {
        let wide = line.chunk_by(PartialEq::eq).filter(|run| (30..=40).contains(&run.len()));
        let shade = |run: &[[u8; 3]]| Shade::ALL[..6].iter().copied().find(|shade| shade.colour() == run[0]);
        rows.push(wide.filter_map(shade).collect());
    }
    rows.retain(|row| !row.is_empty());
    rows.dedup();
    use Shade::{Later, Loss, OneTurn};
    assert_eq!(rows, [[OneTurn, OneTurn, OneTurn, Later, Loss], [Later, Later, Loss, OneTurn, OneTurn]]);
}
