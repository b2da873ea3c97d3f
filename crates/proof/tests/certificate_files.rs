//! Certificates as files: those of format 2 for good, damaged ones, and the checker's allowance.

use std::{
    assert_matches,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use fastrand::Rng;
use relay_mancala_proof::{
    Allowance, Claim, Flaw, Layer, Outcome, Packed, Promise, Proof, ReadError, Rejection, Verified, certify,
    verify,
};
use relay_mancala_rules::{Game, Preset};

/// These files stand for proofs that users have saved. Never rewrite them.
const STORED: [&str; 3] = [
    include_str!("format-2/three-players.json"),
    include_str!("format-2/margin.json"),
    include_str!("format-2/kalah.json"),
];

fn read(text: &str) -> Proof {
    Proof::read(text.as_bytes()).unwrap()
}

fn judge(proof: &Proof) -> Result<Verified, Rejection> {
    verify(proof, &Allowance::default())
}

#[test]
fn stored_proofs_of_format_2_still_hold() {
    for text in STORED {
        let proof = read(text);
        assert_eq!(judge(&proof), Ok(Verified::Wholly), "{}", proof.position);
        assert_eq!(read(&proof.text().unwrap()), proof);
    }
}

#[test]
fn a_file_that_is_changed_or_cut_short_does_not_hold() {
    let (text, mut rng) = (STORED[0], Rng::with_seed(1));
    let streams = text.find("\"floors\"").unwrap()..text.rfind('"').unwrap() - 4;
    for _ in 0..40 {
        let (at, mut changed) = (rng.usize(streams.clone()), text.as_bytes().to_vec());
        assert_matches!(Proof::read(&changed[..at]), Err(ReadError::CutOff { .. }));
        changed[at] = if changed[at] == b'A' { b'B' } else { b'A' };
        assert!(Proof::read(&changed[..]).ok().is_none_or(|proof| judge(&proof).is_err()), "byte {at}");
    }
    // The last group of Base64 has only the checksum.
    let end = text.rfind('"').unwrap();
    let cut = read(&[&text[..end - 4], &text[end..]].concat());
    assert_eq!(judge(&cut), Err(Flaw::StreamBroken("moves").into()));
    let longer = read(&[&text[..=end], r#","AAAA""#, &text[end + 1..]].concat());
    assert_eq!(judge(&longer), Err(Flaw::StreamTooLong("moves").into()));
}

#[test]
fn a_stream_that_the_claim_does_not_use_fails() {
    let whole = read(STORED[1]);
    for claim in
        [Claim::MarginAtLeast { margin: 4 }, Claim::Outcome { outcome: Outcome::Loss }, Claim::Reachable {}]
    {
        let mut proof = whole.clone();
        proof.claim = claim;
        assert_eq!(judge(&proof), Err(Flaw::Unused("certificate").into()));
    }
    let mut proof = whole;
    proof.strategy.insert(proof.position.clone(), vec!["a1".parse().unwrap()]);
    assert_eq!(judge(&proof), Err(Flaw::Unused("strategy").into()));
}

#[test]
fn a_file_past_the_limits_is_refused() {
    let changed = |old, new| Proof::read(STORED[0].replacen(old, new, 1).as_bytes());
    assert_matches!(changed(r#""format":2"#, r#""format":1"#), Err(ReadError::CertificateInFormat1));
    // With nine holes and two rivals there is room for 103 stones.
    assert_matches!(changed("3,3,3:0", "3,3,80:0"), Err(ReadError::NoCertificate));
    assert_matches!(judge(&changed("3,3,3:0", "3,3,79:0").unwrap()), Err(Rejection::Flawed(_)));
    assert!(changed(r#"["e"#, r#"["?"#).unwrap_err().to_string().contains("not Base64"));

    let mut proof = read(STORED[0]);
    proof.certificate_mut().floors = Some(Packed::of(&vec![0; 1 << 22]));
    assert_eq!(judge(&proof), Err(Flaw::StreamTooLong("floors").into()));
    proof.position = "1,0,0,0,0,0,0,0,1/1,0,0,0,0,0,0,0,1".parse().unwrap();
    assert_eq!(judge(&proof), Err(Flaw::NoFloors(8).into()));
}

#[test]
fn the_fullest_board_is_walked_like_any_other() {
    let game = Game::new(Preset::Kalah.rules(), "117/1".parse().unwrap()).unwrap();
    let walk = |promise| {
        let adviser = &mut |layer: &Layer| {
            let only_move = |at| 2 * layer.game(at).mover().seat() as u8;
            Some((0..layer.size()).map(only_move).collect())
        };
        certify(&game, game.mover(), promise, None, None, adviser, &Allowance::default()).is_ok()
    };
    let mut end = game.clone();
    while let Some(hole) = { end.moves().next() } {
        end.play(hole).unwrap();
    }
    let margin = end.position().lead(game.mover());
    assert!(walk(Promise::AtLeast(margin)) && walk(Promise::AtMost(margin)));
    assert!(!walk(Promise::AtLeast(margin + 1)) && !walk(Promise::AtMost(margin - 1)));
}

#[test]
fn the_checker_keeps_its_allowance_and_uses_its_threads() {
    let (proof, shared_out) = (read(STORED[1]), AtomicUsize::new(0));
    let on_three = &|job: &(dyn Fn() + Sync)| {
        shared_out.fetch_add(1, Relaxed);
        thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(job)));
    };
    let ample = Allowance { memory: 2 << 20, on_each_thread: on_three, ..Allowance::default() };
    assert_eq!(verify(&proof, &ample), Ok(Verified::Wholly));
    assert!(shared_out.load(Relaxed) > 0);
    for scant in [
        Allowance { memory: 100 << 10, ..ample },
        Allowance { generated_moves: 3000, ..ample },
        Allowance { must_stop: &|| true, ..ample },
        Allowance { on_each_thread: &|_| (), ..ample },
    ] {
        assert_matches!(verify(&proof, &scant), Err(Rejection::Undecided | Rejection::OnlyAttained));
    }
}
