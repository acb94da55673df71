//! The readers of what is kept about a player.

use std::path::Path;

use raceboard_play::coach::{History, PuzzleBox};
use raceboard_play::{Registry, Settings, Ticket};
use raceboard_presenter::launcher::{HistoryView, Launcher};

/// Whatever loads can be shown.
pub fn read_history(registry: &Registry, folder: &Path, bytes: &[u8]) {
    std::fs::write(folder.join("history.jsonl"), bytes).unwrap();
    if let Ok(history) = History::load(registry.home()) {
        HistoryView::new(&history, &Settings::default());
    }
}

/// Whatever loads can be practised.
pub fn read_puzzles(registry: &Registry, folder: &Path, bytes: &[u8]) {
    std::fs::write(folder.join("practice.json"), bytes).unwrap();
    if PuzzleBox::load(registry.home()).is_ok() {
        let mut presenter = Launcher::new(registry.clone()).practise(None).unwrap();
        presenter.advance();
        presenter.prompt();
    }
}

/// Whatever loads can take one more ticket.
pub fn read_tickets(registry: &Registry, folder: &Path, bytes: &[u8]) {
    std::fs::write(folder.join("tickets.json"), bytes).unwrap();
    if Ticket::all(registry.home()).is_ok() {
        let ticket = Ticket::for_room(registry.home(), "room", None).unwrap();
        assert!(Ticket::all(registry.home()).unwrap().contains(&ticket));
    }
}
