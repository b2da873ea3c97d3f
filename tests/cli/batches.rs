//! `--position -`: a question on each line of standard input.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use crate::run::{command, mancala_reading};

fn answers(input: impl AsRef<[u8]>, status: i32) -> Vec<String> {
    let objects = mancala_reading(input, "turn --json --position -").exits(status).objects();
    objects.iter().map(|object| object["answer"].as_str().unwrap_or("error").into()).collect()
}

#[test]
fn a_list_as_people_save_it_gives_the_clean_result() {
    let saved = "\u{feff}# boards\r\n\r\n4 4 4 4 4 4 / 4 4 4 4 4 4 / A\r\n \t\r\n,,\r\n##\r\n\"2,2/2,2\"  # N = K\r\n0,1:2/0,0:2";
    assert_eq!(answers(saved, 0), ["yes", "no", "yes"]);
    assert_eq!(answers(saved.replace('\n', ""), 0), ["yes", "no", "yes"]);
    assert_eq!(answers("#REF!,4/4,4", 2), ["error"]);
    assert!(answers("", 0).is_empty());
}

#[test]
fn a_batch_goes_on_past_bad_lines() {
    let input = [b"2,2/2,2\n\n2,2/2\n\xff\n", "1,".repeat(3 << 20).as_bytes(), b"\n0,1:2/0,0:2\n"].concat();
    assert_eq!(answers(&input, 2), ["no", "error", "error", "error", "yes"]);
    let ran = mancala_reading(&input, "turn --position -").exits(2);
    let ran =
        ran.complains("line 3: side b").complains("line 4: hole a1").complains("line 5: past the limit");
    assert_eq!(ran.prints("2,2:0/2,2:0/a  No: A cannot win in this turn.\n").stdout.lines().count(), 2);
}

#[test]
fn an_undecided_line_makes_the_status_3_unless_one_is_bad() {
    let hard = vec!["5 ".repeat(200); 2].join("/");
    let arguments = "turn --most --time 0.01 --position -";
    mancala_reading(format!("{hard}\n2,2/2,2\n"), arguments).exits(3);
    mancala_reading(format!("x\n{hard}\n"), arguments).exits(2);
}

#[test]
fn each_answer_comes_before_the_next_line_is_read() {
    let mut child =
        command("replay 1 --position -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for (before, after) in [("1/1", "0:1/1:0/a"), ("1/1/b", "1:0/0:1/b")] {
        writeln!(child.stdin.as_mut().unwrap(), "{before}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), after);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn flat_rings_are_read_by_the_options_and_a_side_on_its_own_line_is_refused() {
    let input = "0,3,1,0,7,2,9,5,0,2,6,1,4,8\n0 3 1 0 7 2 9/5 0 2 6 1 4 8\n0 3 1 0 7 2\n";
    for question in ["turn", "reach", "replay"] {
        let ran = mancala_reading(input, &format!("{question} -n 6 --json --position -")).exits(2);
        let objects = ran.complains("line 3: 6 numbers with no /").objects();
        for object in &objects[..2] {
            assert_eq!(object["position"], "0,3,1,0,7,2:9/5,0,2,6,1,4:8/a", "{question}");
        }
    }
}

#[test]
fn labels_come_through_in_json_and_stay_text_in_csv() {
    let input = "2,2/2,2 # a \"tie\", no?\r\n2,2/2 # =1+1\n0,1:3/1,1:0\n";
    let objects = mancala_reading(input, "solve --json --position -").exits(2).objects();
    let labels: Vec<_> = objects.iter().map(|object| object["label"].as_str()).collect();
    assert_eq!(labels, [Some("a \"tie\", no?"), Some("=1+1"), None]);

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.csv");
    mancala_reading(input, &format!("solve --margin --position - --csv {}", file.display()))
        .exits(2)
        .prints("wins by 4");
    let mut table = csv::Reader::from_path(file).unwrap();
    let rows: Vec<HashMap<String, String>> = table.deserialize().map(Result::unwrap).collect();
    let column = |name| rows.iter().map(|row| row[name].as_str()).collect::<Vec<_>>();
    assert_eq!(column("label"), ["a \"tie\", no?", "'=1+1", ""]);
    assert_eq!(
        (column("value")[2], column("answer")[2], column("position")[2]),
        ("4", "win", "0,1:3/1,1:0/a")
    );
    assert!(column("error")[1].contains("different number of holes"));
}

#[test]
fn every_question_has_rows_that_fit_the_header() {
    let questions = [
        ("turn", 1),
        ("turn --shortest", 1),
        ("turn --count", 1),
        ("turn --most", 1),
        ("census", 1),
        ("reach", 1),
        ("solve", 1),
        ("solve --moves", 6),
        ("review a1 b3", 2),
    ];
    for (question, rows) in questions {
        let ran = mancala_reading("2,2,2/2,2,2", &format!("{question} --position - --csv -")).exits(0);
        let records = csv::Reader::from_reader(ran.stdout.as_bytes()).into_records();
        assert_eq!(records.map(Result::unwrap).filter(|row| !row[8].is_empty()).count(), rows, "{question}");
    }
}
