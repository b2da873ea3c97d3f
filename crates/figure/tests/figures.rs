//! Figures, read back as XML.

use relay_mancala_figure::{Look, board, line};
use relay_mancala_rules::{Game, Numbering, Position, Preset, Rules, read_line};
use roxmltree::{Document, Node};

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// The left, top, right and bottom of each cell of a board, in sowing order.
fn cells(svg: &Document) -> Vec<[f64; 4]> {
    let rounded = svg.descendants().filter(|node| node.has_attribute("rx"));
    let sizes = rounded.map(|node| ["x", "y", "width", "height"].map(|attribute| number(node, attribute)));
    sizes.map(|[x, y, width, height]| [x, y, x + width, y + height]).collect()
}

fn texts(svg: &str) -> Vec<String> {
    let svg = Document::parse(svg).unwrap();
    svg.descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().into())
        .collect()
}

#[test]
fn each_count_stands_in_its_own_cell_inside_the_frame() {
    for players in 1..=8 {
        for (holes, least, clockwise) in [(1, 0, false), (6, 100, true), (12, 1 << 40, false), (26, 0, true)]
        {
            let counts = (least..).take(players * (holes + 1)).collect();
            let position = Position::from_cells(holes, counts, relay_mancala_rules::Player::A).unwrap();
            let text = board(&position, Look { clockwise, numbering: None });
            let svg = Document::parse(&text).unwrap();
            let (cells, root) = (cells(&svg), svg.root_element());
            assert_eq!(cells.len(), position.cells().len());
            for count in position.cells() {
                let written = svg.descendants().find(|node| node.text() == Some(&count.to_string())).unwrap();
                let (x, y) = (number(written, "x"), number(written, "y"));
                let holds =
                    |&[left, top, right, bottom]: &[f64; 4]| left < x && x < right && top < y && y < bottom;
                let holders: Vec<u64> =
                    (least..).zip(&cells).filter(|(_, cell)| holds(cell)).map(|(count, _)| count).collect();
                assert_eq!(holders, [*count], "{position}");
            }
            for [left, top, right, bottom] in cells {
                assert!(
                    left > 0.0
                        && top > 0.0
                        && right < number(root, "width")
                        && bottom < number(root, "height")
                );
            }
        }
    }
}

#[test]
fn clockwise_puts_her_trough_on_the_left() {
    for players in 1..=3 {
        for clockwise in [false, true] {
            let text = board(&Position::start(players, 7, 7).unwrap(), Look { clockwise, numbering: None });
            let cells = cells(&Document::parse(&text).unwrap());
            assert_eq!(cells[7][0] < cells[0][0], clockwise);
        }
    }
}

#[test]
fn a_strip_tells_each_move_and_the_end() {
    let start = Game::new(Preset::Kalah.rules(), "0,0,1,0,0,1:21/2,0,5,1,0,1:17".parse().unwrap()).unwrap();
    let (moves, _) = read_line(&start, "6 3", None).unwrap();
    let told =
        texts(&line(&start, &moves, Look { clockwise: false, numbering: Some(Numbering::Ring) }).unwrap());
    for text in
        ["1. A plays 6", "moves again", "2. A plays 3", "robs 10, banks 6, game over", "A has won", "robbed"]
    {
        assert!(told.iter().any(|told| told == text), "no {text:?} in {told:?}");
    }
    assert!(line(&start, &["a1".parse().unwrap()], Look::default()).is_err());
}

#[test]
fn the_middle_of_a_long_line_is_left_out() {
    let start = Game::start(Rules::default(), 2, 99, 9).unwrap();
    let mut game = start.clone();
    let moves: Vec<_> =
        (0..60).map(|_| game.clone().moves().next().inspect(|&hole| _ = game.play(hole)).unwrap()).collect();
    let told = texts(&line(&start, &moves, Look::default()).unwrap());
    assert_eq!(told.iter().filter(|text| text.contains(" plays ")).count(), 50);
    assert!(told.iter().any(|text| text.starts_with("(10 left out) 36. ")));
}
