//! The readers of what comes over the network.

use std::time::Duration;

use raceboard_play::{Error, Registry, Surroundings};
use raceboard_presenter::room::Ask;
use raceboard_presenter::visit::Visit;

struct Nowhere;

impl Surroundings for Nowhere {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn weights(&self, _: &str) -> Result<Vec<Vec<u8>>, Error> {
        Ok(Vec::new())
    }
}

/// Whatever a room understands must read the same when it is written out.
pub fn read_ask(text: &str) {
    if let Ok(ask) = Ask::read(text) {
        assert_eq!(Ask::read(&serde_json::json!(ask).to_string()), Ok(ask));
    }
}

/// Each line is a message from a page, and gets a reply.
pub fn read_requests(registry: &Registry, text: &str) {
    let mut visit = Visit::new(&registry.for_visitors(), Nowhere, None);
    visit.read(r#"{"Show": "saved"}"#);
    for line in text.lines().take(30) {
        visit.read(line);
        assert!(visit.reply().starts_with('{'));
    }
}
