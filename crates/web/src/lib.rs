//! The explorer: a server on 127.0.0.1 and the page that it embeds. The page knows no rules.
//!
//! ```no_run
//! use relay_mancala_solver::Budget;
//! use relay_mancala_web::Explorer;
//!
//! let explorer = Explorer::bind(0, Budget::default(), None)?;
//! println!("http://{}/", explorer.address());
//! explorer.run()?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod advice;
mod ask;
mod assets;
mod atlas;
mod guard;
mod jobs;
mod json;
mod kept;
mod options;
mod refusal;
mod replay;
mod server;
mod setup;
mod sowing;

pub use server::{Explorer, Results};
