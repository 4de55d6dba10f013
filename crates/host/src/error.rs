use adjutant_engine::Refusal;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request changed nothing.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The rules forbid it.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The input makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// The seat may not do this.
    #[error("{0}")]
    Forbidden(String),
    #[error("{0}")]
    NotFound(String),
    /// The request was made on a state that has since changed.
    #[error("{0}")]
    Stale(String),
    #[error("{0}")]
    TooLarge(String),
    /// No fault of the user's.
    #[error("{0:#}")]
    Internal(anyhow::Error),
}

impl Error {
    pub fn invalid(why: impl std::fmt::Display) -> Self {
        Self::Invalid(why.to_string())
    }
}

macro_rules! internal {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self::Internal(cause.into())
            }
        }
    )*};
}

internal!(
    anyhow::Error,
    rusqlite::Error,
    serde_json::Error,
    std::io::Error,
    adjutant_engine::Stuck
);
