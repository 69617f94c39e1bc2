//! Why a command failed, and telling the user.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use annotate_snippets::Renderer;

use super::output::printable;
use crate::{battle::UnknownScenario, files::DataError};

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error(transparent)]
    Scenario(#[from] UnknownScenario),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
    #[error("cannot write the result: {0}")]
    Output(io::Error),
    #[error("{0}")]
    Other(String),
    /// The output has said why already.
    #[error("")]
    AlreadyReported,
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self::Other(cause)
    }
}

#[cfg(feature = "client")]
impl From<crate::client::ClientError> for Failure {
    fn from(error: crate::client::ClientError) -> Self {
        match error {
            crate::client::ClientError::Data(error) => Self::Data(error),
            other => Self::Other(other.to_string()),
        }
    }
}

impl Failure {
    #[cfg(not(feature = "client"))]
    pub fn no_client() -> Self {
        Self::Other("this build cannot draw: it was made without the `client` feature; try `flagfall simulate`".into())
    }

    pub fn report(self) -> ExitCode {
        let text = match self {
            Self::AlreadyReported => return ExitCode::FAILURE,
            Self::Data(error) => error.0.render(&Renderer::styled()),
            other => format!("error: {}", printable(&other.to_string())),
        };
        // `anstream` drops the colours unless a terminal wants them. If this fails, nobody can be told.
        let _ = writeln!(anstream::stderr(), "{text}");
        ExitCode::FAILURE
    }
}
