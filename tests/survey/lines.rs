//! Surveys along a line, and the counts as measures.

use crate::Folder;

#[test]
fn a_line_is_read_as_people_write_it_and_begins_where_it_has_stones() {
    let folder = Folder::new();
    let boards = |line: &str| {
        let mut survey =
            folder.command("survey -n 1..4 --only turn --store s.db --csv - --columns holes,stones -k");
        String::from_utf8(survey.arg(line).output().unwrap().stdout).unwrap().replace('\n', " ")
    };
    for line in ["2N+2", "K = 2n + 2", "2*N+2"] {
        assert_eq!(boards(line), "holes,stones 1,4 2,6 3,8 4,10 ");
    }
    assert_eq!(boards("N − 2"), "holes,stones 3,1 4,2 ");
    folder.refuses("survey -n 1..4 -k N2 --store s.db", 2, "a line is written like");
    folder.refuses("survey -n 1..4 -k N-4 --store s.db", 2, "no board");
    folder.refuses("survey -n 1..4 -k 999999999999N --store s.db", 2, "limit");
    folder.refuses("survey -n 1..4 -k N --store s.db --png s.png", 2, "a map shows a rectangle");
}

#[test]
fn counts_along_a_line_are_those_of_the_commands_and_survive_a_merge() {
    let folder = Folder::new();
    for (sequence, command, key) in [("lines", "turn --count", "count"), ("positions", "census", "positions")]
    {
        let term = |n| format!("{n} {}\n", folder.json(&format!("{command} -n {n} -k {}", n - 1))[key]);
        let expected: String = (2..=5).map(term).collect();
        let b_file = format!("-n 1..5 -k N-1 --b-file - --sequence {sequence}");
        assert_eq!(folder.run(&format!("survey --store s.db {b_file}")), expected);
        folder.run("survey merge --store all.db s.db");
        assert_eq!(folder.run(&format!("survey export --store all.db {b_file}")), expected);
    }
    let large = u128::MAX - 1;
    folder.edit("s.db", &format!("UPDATE findings SET answer = '{large}' WHERE question = 'lines'"));
    assert!(folder.table("s.db").contains(&format!(",{large},")));
    assert!(folder.run("survey export --store s.db --jsonl -").contains(&format!("\"lines\":{large},")));
    folder.refuses("survey merge --store new.db s.db", 1, "a new search answers");
}
