//! The listening socket.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener},
};

use axum::{extract::DefaultBodyLimit, middleware, routing::get, serve::ListenerExt};
use relay_mancala_api::Atlas;
use relay_mancala_solver::{Budget, Solver};
use relay_mancala_survey::Store;

use crate::{
    assets, guard,
    jobs::Lanes,
    routes::{App, routes},
    store::Stored,
};

/// The explorer's server, bound to a port of 127.0.0.1.
pub struct Explorer {
    listener: TcpListener,
    address: SocketAddr,
    app: App,
}

impl Explorer {
    /// Takes a port, or any free one for 0.
    ///
    /// The budget's time is the longest that a search may take, and all searches together share its
    /// memory. A store is shown as the first map of the atlas.
    pub fn bind(port: u16, budget: Budget, store: Option<Store>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let atlas = Atlas::new(store.map(|store| Box::new(Stored(store)) as _));
        let app = App { solver: Solver::new(&budget), lanes: Lanes::new(&budget), atlas };
        Ok(Self { address: listener.local_addr()?, listener, app })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        let routes = routes(self.app)
            .fallback(get(assets::file))
            .layer(DefaultBodyLimit::max(guard::REQUEST_BYTES))
            .layer(middleware::from_fn(guard::protect));
        self.listener.set_nonblocking(true)?;
        // One thread is enough, as all real work runs in a lane.
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Otherwise the second packet of a reply waits 40 ms for the first to be acknowledged.
            axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), routes).await
        })
    }
}
