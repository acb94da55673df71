//! The page is inside the program, so a change to it needs a new build.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
