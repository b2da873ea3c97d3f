//! The server's answers and guards, over real connections to one that each test starts on 127.0.0.1.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
    thread,
    time::Duration,
};

use relay_mancala_proof::{Allowance, Proof, verify};
use relay_mancala_solver::Budget;
use relay_mancala_web::Explorer;
use serde_json::{Value, json};

struct Server(SocketAddr);

impl Server {
    fn start(seconds: f64) -> Self {
        let time = Duration::from_secs_f64(seconds);
        let budget = Budget { time, memory: 600 << 20, threads: 1, ..Budget::default() };
        let explorer = Explorer::bind(0, budget, None).unwrap();
        let address = explorer.address();
        thread::spawn(|| explorer.run());
        Self(address)
    }

    /// HTTP/1.0 has no chunks, so a streamed body can be read as it is.
    fn send(&self, target: &str, headers: &str, body: &str) -> (u16, BufReader<TcpStream>, String) {
        let mut stream = TcpStream::connect(self.0).unwrap();
        let request = format!("{target} HTTP/1.0\r\n{headers}content-length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).unwrap();
        let (mut reader, mut head) = (BufReader::new(stream), String::new());
        while reader.read_line(&mut head).unwrap() > 2 {}
        (head[9..12].parse().unwrap(), reader, head)
    }

    fn begin(&self, name: &str, request: &Value) -> (u16, BufReader<TcpStream>) {
        let headers = format!("host: {}\r\ncontent-type: application/json\r\n", self.0);
        let (status, reader, _) = self.send(&format!("POST /api/{name}"), &headers, &request.to_string());
        (status, reader)
    }

    fn post(&self, name: &str, request: &Value) -> (u16, String) {
        let ((status, mut reader), mut body) = (self.begin(name, request), String::new());
        reader.read_to_string(&mut body).unwrap();
        (status, body)
    }

    /// The last line of a request that succeeds.
    fn json(&self, name: &str, request: &Value) -> Value {
        let (status, body) = self.post(name, request);
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(body.lines().last().unwrap()).unwrap()
    }
}

/// A question that no search settles.
fn endless_question() -> Value {
    json!({ "setup": { "holes": "30", "stones": "9" }, "question": "margin", "seconds": 1e9 })
}

#[test]
fn serves_its_page_on_the_loopback_address_and_lets_it_load_nothing_else() {
    let server = Server::start(60.0);
    assert_eq!(server.0.ip().to_string(), "127.0.0.1");
    let (status, _, head) = server.send("GET /", "host: localhost\r\n", "");
    assert_eq!(status, 200);
    assert!(head.contains("content-security-policy: default-src 'self';"), "{head}");
    assert_eq!(server.send("GET /../Cargo.toml", "host: localhost\r\n", "").0, 404);
}

#[test]
fn refuses_foreign_hosts_and_origins() {
    let server = Server::start(60.0);
    let own = server.0;
    for target in ["GET /", "POST /api/options"] {
        let status = |headers: &str| server.send(target, headers, "").0;
        assert_eq!(status(&format!("host: {own}\r\norigin: http://{own}\r\n")), 200);
        assert_eq!(status(""), 403);
        for host in
            ["other.invalid", "localhost.invalid", "127.0.0.1.invalid:80", "localhost:1@other.invalid"]
        {
            assert_eq!(status(&format!("host: {host}\r\n")), 403, "{host}");
        }
        for origin in ["http://other.invalid", "null", "http://127.0.0.1", &format!("https://{own}")] {
            assert_eq!(status(&format!("host: {own}\r\norigin: {origin}\r\n")), 403, "{origin}");
        }
    }
}

#[test]
fn refuses_a_request_that_is_too_large_but_takes_the_largest_board() {
    let server = Server::start(60.0);
    let side = vec!["1000000000000"; 10_000].join(",");
    let largest = json!({ "setup": { "position": vec![side; 8].join("/") }, "moves": "" });
    assert_eq!(server.json("replay", &largest)["start"]["left"], "80000000000000000");

    let padding = (2 << 20) + 1 - json!({ "setup": {}, "moves": "" }).to_string().len();
    assert_eq!(server.begin("replay", &json!({ "setup": {}, "moves": " ".repeat(padding) })).0, 413);
}

#[test]
fn names_the_cause_of_bad_input() {
    let server = Server::start(60.0);
    for (setup, moves, cause) in [
        (json!({}), "a3 a3", "move 2: hole a3 is empty"),
        (json!({}), "a3 z", "move 2: \"z\" is not a hole name"),
        (json!({ "position": "1,2/3" }), "", "side b has a different number of holes"),
        (json!({ "position": "1,2,3,4,5,6" }), "", "as in 1,2:3/4,5:6"),
        (json!({ "holes": "10001" }), "", "the limit is 1 to 10000"),
        (json!({ "stones": "-1" }), "", "stones: expected a whole number"),
        (json!({ "rules": "chess" }), "", "rules: \"chess\" is not one of"),
        (json!({ "rules": "kalah", "players": "3" }), "", "captures need exactly two players"),
    ] {
        let (status, message) = server.post("replay", &json!({ "setup": setup, "moves": moves }));
        assert!(status == 400 && message.contains(cause), "{status} {message}");
    }
    assert_eq!(server.post("hints", &json!({ "setup": {}, "seconds": -1 })).0, 400);
    assert_eq!(server.post("engine", &json!({ "setup": { "position": "0:1/0:1" } })).0, 400);
    assert_eq!(server.post("atlas", &json!({ "atlas": 9 })).0, 400);
}

#[test]
fn counts_past_the_reach_of_javascript_arrive_whole() {
    let server = Server::start(60.0);
    let setup = json!({ "position": "1:99999999999999998/0:1" });
    let replay = server.json("replay", &json!({ "setup": setup, "moves": "a1" }));
    assert_eq!(replay["end"]["cells"], json!(["0", "99999999999999999", "0", "1"]));
    let reply = server.json("ask", &json!({ "setup": setup, "question": "margin" }));
    assert_eq!(reply["reply"]["answer"]["margin"], "99999999999999998");
}

#[test]
fn every_question_comes_with_a_proof_that_holds() {
    let server = Server::start(60.0);
    for question in ["turn", "shortest", "most", "reach", "outcome", "margin"] {
        let reply =
            server.json("ask", &json!({ "setup": { "holes": "3", "stones": "2" }, "question": question }));
        let proof = Proof::read(reply["reply"]["proof"].as_str().expect(question).as_bytes()).unwrap();
        verify(&proof, &Allowance::default()).expect(question);
    }
}

#[test]
fn a_proof_file_is_judged_in_a_sentence() {
    let server = Server::start(60.0);
    let reply = server.json("ask", &json!({ "setup": {}, "question": "turn" }));
    let mut proof: Value = serde_json::from_str(reply["reply"]["proof"].as_str().unwrap()).unwrap();
    let judged = |server: &Server, file: &Value, holds: Value, words: &str| {
        let reply = &server.json("verify", file)["reply"];
        assert!(reply["holds"] == holds && reply["sentence"].as_str().unwrap().contains(words), "{reply}");
    };
    judged(&server, &proof, json!(true), "holds. Claim: A can win in this turn");
    judged(&Server::start(0.0), &proof, Value::Null, "undecided");
    proof["line"].as_array_mut().unwrap().truncate(2);
    judged(&server, &proof, json!(false), "does not hold");
    judged(&server, &json!("x".repeat(3 << 20)), json!(false), "not a readable proof");
}

#[test]
fn a_review_takes_a_line_and_refuses_an_illegal_one() {
    let server = Server::start(60.0);
    let setup = json!({ "rules": "kalah", "holes": "3", "stones": "2" });
    let review = |line| server.json("ask", &json!({ "setup": setup, "question": "review", "line": line }));
    let moves = &review(["a2", "a1"])["reply"]["answer"]["moves"];
    assert!(moves[1]["move"] == "a1" && moves[1]["loss"].is_string(), "{moves}");
    assert!(review(["a2", "a2"])["error"].as_str().unwrap().contains("hole a2 is empty"));
}

#[test]
fn a_question_gets_no_more_time_than_the_server_allows() {
    let reply = Server::start(0.1).json("ask", &endless_question());
    assert_eq!(reply["reply"]["answer"]["exact"], false);
}

#[test]
fn two_searches_run_at_once_beside_moves_and_one_ends_when_its_client_goes() {
    let server = Server::start(600.0);
    let mut searches =
        vec![server.begin("ask", &endless_question()), server.begin("ask", &endless_question())];
    for (status, reader) in &mut searches {
        let mut line = String::new();
        reader.read_line(&mut line).unwrap();
        assert!(*status == 200 && line.starts_with("{\"progress\""), "{status} {line}");
    }
    let puzzle = json!({ "setup": {}, "question": "turn" });
    assert_eq!(server.post("ask", &puzzle).0, 429);
    assert_eq!(server.json("replay", &json!({ "setup": {}, "moves": "3" }))["steps"][0]["again"], true);
    assert!(server.json("engine", &json!({ "setup": {} }))[0].is_string());

    searches.pop();
    assert_eq!(server.json("ask", &puzzle)["reply"]["answer"]["answer"], "yes");
}

#[test]
fn a_record_or_a_theorem_answers_without_a_search() {
    let server = Server::start(0.0);
    let answer = |holes: &str, stones: &str| {
        let request = json!({ "setup": { "holes": holes, "stones": stones }, "question": "turn" });
        server.json("ask", &request)["reply"]["answer"].clone()
    };
    assert_eq!(answer("33", "4")["method"], "record");
    assert_eq!(answer("200", "3")["evidence"], "theorem");
}

#[test]
fn hints_get_no_more_time_than_the_server_allows() {
    let request = json!({ "setup": { "rules": "kalah", "stones": "2" }, "seconds": 8 });
    assert_eq!(Server::start(60.0).json("hints", &request)["exact"], true);
    assert_eq!(Server::start(0.0).json("hints", &request)["exact"], false);
}

#[test]
fn the_engine_gets_no_more_time_than_the_server_allows_and_still_moves() {
    let request = json!({ "setup": { "holes": "100", "stones": "99" } });
    let moves = |seconds| Server::start(seconds).json("engine", &request).as_array().unwrap().len();
    assert_eq!(moves(0.0), 1, "with time, it answers on this board with a whole winning line");
}

#[test]
fn a_flat_ring_is_read_where_the_setup_gives_its_shape() {
    let (server, ring) = (Server::start(60.0), "0 3 1 0 7 2 9 5 0 2 6 1 4 8");
    for setup in [json!({ "position": ring, "holes": "6" }), json!({ "position": ring, "rules": "kalah" })] {
        let replay = server.json("replay", &json!({ "setup": setup, "moves": "" }));
        assert_eq!(replay["start"]["position"], "0,3,1,0,7,2:9/5,0,2,6,1,4:8/a");
    }
}
