//! Wins that rest on the floors of a window.

use std::fs;

use serde_json::{Value, json};

use crate::run::mancala_in;

/// The answer to `solve` and its proof, which must hold with its windows and fail without them.
fn proved(arguments: &str) -> (Value, Value) {
    let folder = tempfile::tempdir().unwrap();
    let solve = format!("solve {arguments} --fresh --threads 1 --time 600 --json --proof proof.json");
    let solved = mancala_in(&folder, &solve).exits(0).object();
    assert_eq!((&solved["outcome"], &solved["evidence"]), (&json!("win"), &json!("checked")));
    mancala_in(&folder, "verify proof.json").exits(0);
    let proof: Value = serde_json::from_slice(&fs::read(folder.path().join("proof.json")).unwrap()).unwrap();
    let mut bare = proof.clone();
    bare["windows"] = json!([]);
    fs::write(folder.path().join("bare.json"), bare.to_string()).unwrap();
    mancala_in(&folder, "verify bare.json").exits(1);
    (solved, proof)
}

#[test]
fn the_triangle_is_won() {
    let (solved, proof) = proved("-p 3");
    assert!(solved["line"].as_array().unwrap().len() > 10);
    assert_eq!(proof["windows"], json!([6]));
}

#[test]
fn stones_far_from_her_trough_make_up_what_a_haul_lacks() {
    let (hers, his) = (format!("1,0,1,0,1,0,1{}", ",0".repeat(23)), ["3"; 30].join(","));
    let (solved, proof) = proved(&format!("--position {hers}:100/{his}:11"));
    assert_eq!((&solved["one_turn"], &proof["format"]), (&json!(false), &json!(2)));
}
