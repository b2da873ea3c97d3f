//! Any bytes are a proof that survives being written and judged, or are refused.
#![no_main]

use relay_mancala_proof::{Allowance, Proof, verify};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match Proof::read(bytes) {
    Err(error) => assert!(error.to_string().len() < 2000),
    Ok(proof) => {
        let mut written = Vec::new();
        proof.write(&mut written).unwrap();
        assert_eq!(Proof::read(written.as_slice()).unwrap(), proof);
        let _ = verify(&proof, &Allowance { generated_moves: 300, ..Allowance::default() });
    }
});
