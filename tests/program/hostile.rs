//! Slow, oversized and malformed requests are turned away, and others are served meanwhile.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use crate::installation::*;

#[test]
fn bad_connections_are_closed_and_harm_nobody() {
    let adjutant = Installation::new();
    let (server, game) = (adjutant.serve(), &adjutant.campaign());
    let link = adjutant.link(game, "referee");
    let (address, path) =
        (server.origin.trim_start_matches("http://"), link.trim_start_matches(&server.origin));
    let post = |route: &str, length: usize, body: &str| {
        format!(
            "POST {path}/api/{route} HTTP/1.1\r\nhost: {address}\r\ncontent-length: \
             {length}\r\n\r\n{body}"
        )
    };
    let kinds = [
        (100, String::new(), ""),
        (100, "GET / HTTP/1.1\r\nhost:".to_owned(), ""),
        (100, post("actions", 99, "{"), "HTTP/1.1 400"),
        (100, post("results", 99, "2026"), "HTTP/1.1 4"),
        (1, "\u{16}\u{3}\u{1} nonsense\r\n\r\n".to_owned(), "HTTP/1.1 400"),
        (1, format!("GET / HTTP/1.1\r\nx: {}", "a".repeat(66_000)), ""),
        (1, post("results", 2 << 30, ""), "HTTP/1.1 413"),
    ];
    let open = |request: &String| {
        let mut stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(request.as_bytes()).map(|()| stream).unwrap()
    };
    let streams: Vec<_> = kinds
        .iter()
        .flat_map(|(count, request, answer)| (0..*count).map(move |_| (open(request), answer)))
        .collect();

    assert_eq!(get(&link).status, 200);
    streams[0].0.set_nonblocking(true).unwrap();
    assert!(
        streams[0].0.peek(&mut [0]).is_err(),
        "the page waited until the silent connections had been closed"
    );
    streams[0].0.set_nonblocking(false).unwrap();
    for (mut stream, expected) in streams {
        let mut answer = Vec::new();
        let end = stream.read_to_end(&mut answer).map_err(|error| error.kind());
        assert!(matches!(end, Ok(_) | Err(std::io::ErrorKind::ConnectionReset)), "{end:?}");
        assert!(answer.starts_with(expected.as_bytes()), "{}", String::from_utf8_lossy(&answer));
    }
}

#[test]
fn a_download_arrives_whole_when_the_request_comes_in_two_pieces() {
    let adjutant = Installation::new();
    let (server, game) = (adjutant.serve(), &adjutant.campaign());
    adjutant.json(&["auto", game, "--until", "missions"]);
    let path = adjutant.link(game, "referee").replace(&server.origin, "");
    let mut stream = TcpStream::connect(server.origin.trim_start_matches("http://")).unwrap();
    let head = format!("POST {path}/api/missions/axis HTTP/1.1\r\nhost: a\r\nconnection: close");
    write!(stream, "{head}\r\ncontent-length: 2\r\n\r\n").unwrap();
    stream.peek(&mut [0]).unwrap();
    stream.write_all(b"{}").unwrap();
    std::thread::sleep(Duration::from_millis(300));
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    let mission = zip::ZipArchive::new(std::io::Cursor::new(answer)).unwrap();
    assert!(mission.index_for_name("mission").is_some());
}
