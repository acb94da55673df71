//! The readers of what comes over the network.

use std::time::Duration;

use raceboard_play::{Error, Registry, Surroundings};
use raceboard_presenter::room::ClientMessage;
use raceboard_presenter::tab::BrowserTab;

struct Nowhere;

impl Surroundings for Nowhere {
    fn largest_save(&self) -> u64 {
        1
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn weights(&self, _: &str) -> Result<Vec<Vec<u8>>, Error> {
        Ok(Vec::new())
    }
}

/// Whatever a room understands must read the same when it is written out.
pub fn read_ask(text: &str) {
    if let Ok(ask) = ClientMessage::read(text) {
        assert_eq!(
            ClientMessage::read(&serde_json::json!(ask).to_string()),
            Ok(ask)
        );
    }
}

/// Each line is a message from a page, and gets a reply.
pub fn read_requests(registry: &Registry, text: &str) {
    let mut tab = BrowserTab::new(&registry.for_visitors(), Nowhere, None);
    tab.read(r#"{"Show": "saved"}"#);
    for line in text.lines().take(30) {
        tab.read(line);
        assert!(tab.reply().starts_with('{'));
    }
}
