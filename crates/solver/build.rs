//! The compiler tracks embedded files, but not their folder, so it would miss a new one.

fn main() {
    println!("cargo::rerun-if-changed=../../results/records");
    println!("cargo::rerun-if-changed=../../results/dakon");
}
