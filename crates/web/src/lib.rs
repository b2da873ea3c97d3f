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

mod assets;
mod guard;
mod jobs;
mod routes;
mod server;
mod status;
mod store;

pub use server::Explorer;
