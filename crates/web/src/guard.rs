//! What every request must pass, and the headers that every response gets.

use std::time::Duration;

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

/// Room for the largest position that the rules allow.
pub(crate) const REQUEST_BYTES: usize = 2 << 20;
/// The longest wait for a request's body and the start of its response.
const REQUEST_TIME: Duration = Duration::from_secs(30);

const RESPONSE_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub(crate) async fn protect(request: Request, next: Next) -> Response {
    let mut response = match check_source(request.headers()) {
        Err(refusal) => refusal.into_response(),
        Ok(()) => tokio::time::timeout(REQUEST_TIME, next.run(request))
            .await
            .unwrap_or_else(|_| (StatusCode::REQUEST_TIMEOUT, "the request took too long").into_response()),
    };
    for (name, value) in RESPONSE_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Another site reaches 127.0.0.1 either under its own name, which shows in `Host`, or from its own page,
/// which shows in `Origin`. The port is free, so that a forwarded one works.
fn check_source(headers: &HeaderMap) -> Result<(), (StatusCode, &'static str)> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    if !(name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) || port.parse::<u16>().is_err() {
        return Err((StatusCode::FORBIDDEN, "the host must be 127.0.0.1 or localhost"));
    }
    if headers.get_all(header::ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
        return Err((StatusCode::FORBIDDEN, "requests from another origin are refused"));
    }
    Ok(())
}
