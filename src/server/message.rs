//! What the main loop waits for, and why a message can fail.

use serde::Deserialize;
use serde_json::Value;

pub enum Event {
    Message(Message),
    /// With the id to answer to, which may be `null`.
    Undecodable(Value, Failure),
    JobDone,
    InputEnded,
}

/// A request or a notification.
pub struct Message {
    /// A notification has none.
    pub id: Option<Value>,
    pub method: String,
    pub params: Value,
}

impl Message {
    /// Reads one parameter, such as `/textDocument/uri`. Those that nobody reads may be anything.
    pub fn get<'a, T: Deserialize<'a>>(&'a self, pointer: &'static str) -> Result<T, Failure> {
        let value = self.params.pointer(pointer).unwrap_or(&Value::Null);
        T::deserialize(value).map_err(|_| Failure::Parameter(pointer))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("it is not JSON")]
    NotJson,
    #[error("it is no request, notification or response")]
    NotAMessage,
    #[error("the server has no such method")]
    UnknownMethod,
    #[error("the parameter `{0}` is missing or wrong")]
    Parameter(&'static str),
    #[error("reqlens has a bug; its log says where")]
    Panicked,
    #[error("`initialize` must come first")]
    NotInitialized,
    #[error("the server is already initialized")]
    AlreadyInitialized,
    #[error("the server has been shut down")]
    ShutDown,
    #[error("the editor cancelled it")]
    Cancelled,
    /// The answer is `null`, as the protocol has no error for it.
    #[error("the server does not have the document's text")]
    UnknownDocument,
    /// A sentence for the user. It may quote their text.
    #[error("{0}")]
    Refused(String),
}

impl Failure {
    pub fn code(&self) -> i32 {
        match self {
            Self::NotJson => -32700,
            Self::NotAMessage | Self::AlreadyInitialized | Self::ShutDown => -32600,
            Self::UnknownMethod => -32601,
            Self::Parameter(_) => -32602,
            Self::Panicked => -32603,
            Self::NotInitialized => -32002,
            Self::Cancelled => -32800,
            Self::UnknownDocument | Self::Refused(_) => -32803,
        }
    }
}
