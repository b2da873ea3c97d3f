//! The listening socket and the routes.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
};

use axum::{
    Router,
    extract::DefaultBodyLimit,
    middleware,
    routing::{get, post},
    serve::ListenerExt,
};
use relay_mancala_search::Budget;
use relay_mancala_survey::Store;

use crate::{advice, ask, assets, atlas, guard, jobs::Lanes, options, replay};

/// What all requests share.
pub(crate) struct App {
    pub(crate) lanes: Lanes,
    pub(crate) atlases: Vec<atlas::Source>,
}

/// The explorer's server, bound to a port of 127.0.0.1.
pub struct Explorer {
    listener: TcpListener,
    address: SocketAddr,
    app: App,
}

impl Explorer {
    /// Takes a port, or any free one for 0.
    ///
    /// The budget's time is the longest that a question may take, and all searches together share its
    /// memory. A store is shown as the first map of the atlas.
    pub fn bind(port: u16, budget: Budget, store: Option<Store>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let app = App { lanes: Lanes::new(&budget), atlases: atlas::sources(store) };
        Ok(Self { address: listener.local_addr()?, listener, app })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        let routes = Router::new()
            .route("/api/options", post(options::list))
            .route("/api/replay", post(replay::answer))
            .route("/api/hints", post(advice::hints))
            .route("/api/engine", post(advice::engine))
            .route("/api/ask", post(ask::answer))
            .route("/api/atlas", post(atlas::map))
            .fallback(get(assets::file))
            .layer(DefaultBodyLimit::max(guard::REQUEST_BYTES))
            .layer(middleware::from_fn(guard::protect))
            .with_state(Arc::new(self.app));
        self.listener.set_nonblocking(true)?;
        // One thread is enough, as all real work runs in a lane.
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Otherwise the second packet of a reply waits 40 ms for the first to be acknowledged.
            axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), routes).await
        })
    }
}
