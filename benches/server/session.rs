//! A server with a generated project, and a 5,000-line file of it open.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::client::{self, Client};
use crate::corpus::{Corpus, history, markdown};

/// Use cases have 25 lines on average.
pub const IN_OPEN_FILE: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Setup {
    pub use_cases: usize,
    pub names: usize,
    pub is_rumdl: bool,
    pub has_history: bool,
    /// Whether it is a git repository in which every use case of the open file has changed.
    pub has_git: bool,
}

pub struct Folder {
    setup: Setup,
    folder: tempfile::TempDir,
    /// The open file's.
    text: String,
}

pub struct Session {
    pub client: Client,
    pub uri: String,
    pub text: String,
    takes_whole_text: bool,
    /// Where the letter is typed, and taken away again.
    pub cursor: (u32, u32),
    offset: usize,
    is_typed: bool,
    version: u64,
    /// From starting the process to the file's first diagnostics, in milliseconds.
    pub start_up: f64,
}

fn commit(folder: &Path) {
    for arguments in [
        "init -qb main",
        "add -A",
        "-c user.name=B -c user.email=b@example.invalid commit -qm base",
    ] {
        assert!(
            Command::new("git")
                .args(arguments.split(' '))
                .current_dir(folder)
                .status()
                .unwrap()
                .success()
        );
    }
}

impl Folder {
    pub fn new(setup: Setup) -> Self {
        let corpus = Corpus { names: setup.names, ..Corpus::of(setup.use_cases) };
        let mut settings = corpus.project_file();
        let folder = tempfile::tempdir().unwrap();
        if setup.has_history {
            settings = settings.replacen('\n', "\n  History: history.csv\n", 1);
            fs::write(folder.path().join("history.csv"), history()).unwrap();
        }
        let (end, first_other) = (setup.use_cases + 1, setup.use_cases.min(IN_OPEN_FILE) + 1);
        let mut made = Self { setup, folder, text: corpus.text(1..first_other) };
        if first_other < end || setup.use_cases < IN_OPEN_FILE {
            made.write("project", &settings);
        }
        for start in (first_other..end).step_by(20) {
            made.write(&format!("part-{start:06}"), &corpus.text(start..end.min(start + 20)));
        }
        if setup.has_git {
            made.write("open", &made.text.replace("signed in and", "signed in, so"));
            commit(made.folder.path());
        }
        made.text = made.write("open", &made.text);
        made
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.folder.path().join(name).with_extension(if self.setup.is_rumdl { "md" } else { "req" })
    }

    fn write(&self, name: &str, text: &str) -> String {
        let text = if self.setup.is_rumdl { markdown(text) } else { text.to_owned() };
        fs::write(self.path(name), &text).unwrap();
        text
    }

    pub fn open(&self) -> Session {
        let (program, argument) = if self.setup.is_rumdl {
            ("rumdl", "server")
        } else {
            (env!("CARGO_BIN_EXE_reqlens"), "lsp")
        };
        let (root, uri) = (client::uri(self.folder.path()), client::uri(&self.path("open")));
        let start = Instant::now();
        let mut client = Client::spawn(
            Command::new(program)
                .arg(argument)
                .current_dir(self.folder.path())
                .stderr(Stdio::null()),
        );
        let capabilities = client.initialize(json!({
            "rootUri": root,
            "workspaceFolders": [{"uri": root, "name": "benchmark"}],
            "capabilities": {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}},
        }));
        client.open(&uri, &self.text);
        client.wait_for(|message| message["params"]["uri"] == uri);
        let sync = &capabilities["textDocumentSync"];
        let mut session = Session {
            start_up: client.milliseconds_since(start),
            takes_whole_text: sync == 1 || sync["change"] == 1,
            client,
            uri,
            text: self.text.clone(),
            cursor: (0, 0),
            offset: 0,
            is_typed: false,
            version: 1,
        };
        session.move_after("3. The ");
        session
    }

    pub fn glossary(&self) -> (String, String) {
        (client::uri(&self.path("project")), fs::read_to_string(self.path("project")).unwrap())
    }
}

impl Client {
    pub fn milliseconds_since(&self, start: Instant) -> f64 {
        (self.received_at - start).as_secs_f64() * 1000.0
    }

    /// Listens until the server has said nothing for this many milliseconds.
    pub fn pause(&mut self, milliseconds: u64) {
        while self.receive(Duration::from_millis(milliseconds)).is_some() {}
    }
}

impl Session {
    /// The first place in the second half of the text that follows `words`.
    pub fn after(&self, words: &str) -> (usize, (u32, u32)) {
        let half = self.text.len() / 2;
        let offset = half + self.text[half..].find(words).expect(words) + words.len();
        let before = &self.text[..offset];
        (
            offset,
            (before.matches('\n').count() as u32, before.rsplit('\n').next().unwrap().len() as u32),
        )
    }

    pub fn move_after(&mut self, words: &str) {
        (self.offset, self.cursor) = self.after(words);
        self.is_typed = false;
    }

    /// Types a letter or takes it away again, and says when the message was ready to be sent.
    pub fn type_letter(&mut self) -> Instant {
        let (removed, letter) = if self.is_typed { (1, "") } else { (0, "c") };
        self.text.replace_range(self.offset..self.offset + removed, letter);
        (self.is_typed, self.version) = (!self.is_typed, self.version + 1);
        let range = client::range(self.cursor, (self.cursor.0, self.cursor.1 + removed as u32));
        let change = if self.takes_whole_text {
            json!({"text": self.text})
        } else {
            json!({"range": range, "text": letter})
        };
        let params = json!({"textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": [change]});
        let body = json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params})
            .to_string();
        let start = Instant::now();
        self.client.write(&body);
        start
    }

    pub fn await_diagnostics(&mut self) {
        let is_fresh =
            |params: &Value| params["uri"] == self.uri && params["version"] == self.version;
        if !self.client.published.get(&self.uri).is_some_and(is_fresh) {
            self.client.wait_for(|message| is_fresh(&message["params"]));
        }
    }

    /// From a keystroke to its diagnostics, in milliseconds.
    pub fn keystroke(&mut self) -> f64 {
        let start = self.type_letter();
        self.await_diagnostics();
        self.client.milliseconds_since(start)
    }

    /// Resident memory, as `ps` reports it.
    pub fn megabytes(&self) -> f64 {
        let process = self.client.process.id().to_string();
        let output = Command::new("ps").args(["-o", "rss=", "-p", &process]).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().parse::<f64>().unwrap() / 1024.0
    }
}
