//! Having a test here also makes cargo build the program, which the workspace's own suite then drives.

#[test]
fn the_program_knows_its_version() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_raceboard"))
        .arg("--version")
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout).trim(),
        concat!("raceboard ", env!("CARGO_PKG_VERSION"))
    );
}
