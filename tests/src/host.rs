//! `raceboard serve`, on loopback.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command};

use serde_json::{Value, json};

use crate::{Sandbox, Socket};

/// A running server, which is killed when this is dropped. It logs to `log` in its sandbox.
pub struct Host {
    /// Its process.
    pub child: Child,
    /// Its first line of output.
    pub greeting: String,
    /// Where it listens, as in `127.0.0.1:7223`.
    pub address: String,
}

impl Host {
    /// Starts one with some flags. Unless they say where to listen, it picks a free port.
    pub fn start(sandbox: &Sandbox, flags: &str) -> Self {
        let listen = if flags.contains("--listen") {
            ""
        } else {
            "--listen 127.0.0.1:0"
        };
        Self::launch(sandbox, sandbox.command(&format!("serve {listen} {flags}")))
    }

    /// Starts one in [little memory](Sandbox::confined).
    pub fn confined(sandbox: &Sandbox) -> Self {
        let mut command = sandbox.confined("serve --listen 127.0.0.1:0");
        // Each core would otherwise have a thread, and each thread a stack.
        command.env("TOKIO_WORKER_THREADS", "2");
        Self::launch(sandbox, command)
    }

    fn launch(sandbox: &Sandbox, mut command: Command) -> Self {
        let log = File::options()
            .create(true)
            .append(true)
            .open(sandbox.path().join("log"));
        let mut child = command.stderr(log.unwrap()).spawn().unwrap();
        let mut greeting = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut greeting)
            .unwrap();
        let Some(address) = greeting.trim().split('/').nth(2).map(String::from) else {
            let status = child.wait();
            panic!("no server ({status:?}): {}", sandbox.read("log"));
        };
        Self {
            child,
            greeting,
            address,
        }
    }

    /// Its seconds of processor time, and its most megabytes so far. It reads `/proc`.
    pub fn usage(&self) -> (f64, f64) {
        const TICKS_A_SECOND: f64 = 100.0;
        let read =
            |file| std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap();
        let number = |field: &str| field.parse::<f64>().unwrap();
        let ticks: f64 = read("stat").split(' ').skip(13).take(2).map(number).sum();
        let status = read("status");
        let mut from_peak = status
            .split_whitespace()
            .skip_while(|&word| word != "VmHWM:");
        (
            ticks / TICKS_A_SECOND,
            number(from_peak.nth(1).unwrap()) / 1024.0,
        )
    }

    /// The URL of a path.
    pub fn url(&self, path: &str) -> String {
        format!("http://{}/{path}", self.address)
    }

    /// The whole response to a request with these headers, each of which ends its line.
    pub fn get(&self, path: &str, headers: &str) -> String {
        let own = format!("Host: {}\r\n", self.address);
        let host = if headers.contains("Host:") { "" } else { &own };
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(
            stream,
            "GET {path} HTTP/1.1\r\n{host}{headers}Connection: close\r\n\r\n"
        )
        .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    /// The answer to a plan for a room.
    pub fn ask_for_room(&self, mut plan: Value) -> Value {
        plan["ask"] = json!("make");
        plan["version"] = json!(1);
        let mut socket = Socket::open(self, "rooms/new/socket");
        socket.send(&plan);
        socket.hear().unwrap()
    }

    /// Makes a room for some rules and seats, and gives its path.
    #[track_caller]
    pub fn make_room(&self, rules: &str, seats: &[&str]) -> String {
        let seats = Vec::from_iter(seats.iter().map(|player| json!({"player": player})));
        let mut words = rules.split(' ');
        let plan = json!({"rules": words.next(), "set": Vec::from_iter(words), "seats": seats});
        let answer = self.ask_for_room(plan);
        answer["path"]
            .as_str()
            .unwrap_or_else(|| panic!("{answer}"))
            .to_owned()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
