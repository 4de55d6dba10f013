//! Webhooks, against a stand-in for Discord on loopback.

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::installation::*;

#[derive(Clone)]
struct Post {
    time: Instant,
    path: String,
    payload: Value,
    picture: Option<Vec<u8>>,
    is_taken: bool,
}

#[derive(Clone)]
struct Discord {
    origin: String,
    posts: Arc<Mutex<Vec<Post>>>,
    /// The next answers, each a status with its headers, and a body. After those, all is well.
    answers: Arc<Mutex<VecDeque<(&'static str, &'static str)>>>,
}

impl Discord {
    fn start(server: &Served) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let discord = Self {
            origin: format!("http://{}", listener.local_addr().unwrap()),
            posts: Arc::default(),
            answers: Arc::default(),
        };
        assert_eq!(
            post(
                &format!("{}/upkeep", server.admin),
                &json!({ "webhook-origins": discord.origin })
            )
            .status,
            200
        );
        let own = discord.clone();
        std::thread::spawn(move || {
            listener
                .incoming()
                .filter_map(|stream| own.answer(BufReader::new(stream.ok()?)))
                .count()
        });
        discord
    }

    fn answer(&self, mut stream: BufReader<std::net::TcpStream>) -> Option<()> {
        let head: Vec<_> = (&mut stream)
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let mut body =
            vec![
                0;
                head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok())?
            ];
        stream.read_exact(&mut body).ok()?;
        let from = |mark: &[u8]| {
            body.windows(mark.len()).position(|window| window == mark).map(|start| &body[start..])
        };
        let payload = serde_json::Deserializer::from_slice(from(b"{\"allowed_mentions\"")?)
            .into_iter()
            .next()?
            .ok()?;
        let picture = from(b"name=\"payload_json\"")
            .and(from(b"name=\"files[0]\""))
            .and(from(b"\x89PNG"))
            .map(<[u8]>::to_vec);
        let (status, reply) = self.answers.lock().unwrap().pop_front().unwrap_or(("200 OK", "{}"));
        self.posts.lock().unwrap().push(Post {
            time: Instant::now(),
            path: head[0].clone(),
            payload,
            picture,
            is_taken: status.starts_with("200"),
        });
        write!(
            stream.get_mut(),
            "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{reply}",
            reply.len()
        )
        .ok()
    }

    fn connect(&self, referee: &str, seat: &str) {
        let reply = arrange(
            referee,
            &json!({ "webhook": { "seat": seat, "url": format!("{}/{seat}", self.origin) } }),
        );
        assert_eq!(reply.status, 200, "{}", reply.body);
        self.await_words(seat, "Adjutant will post here");
    }

    fn posts(&self, seat: &str) -> Vec<Post> {
        self.posts
            .lock()
            .unwrap()
            .iter()
            .filter(|post| post.path.starts_with(&format!("POST /{seat}?wait=true ")))
            .cloned()
            .collect()
    }

    /// What the channel shows.
    fn text(&self, seat: &str) -> String {
        self.posts(seat)
            .iter()
            .filter(|post| post.is_taken)
            .map(|post| format!("{}\n", post.payload["content"].as_str().unwrap()))
            .collect()
    }

    fn await_words(&self, seat: &str, words: &str) {
        eventually(&format!("{seat} was told {words:?}"), || self.text(seat).contains(words));
    }
}

#[test]
fn each_channel_hears_of_a_week_what_its_seat_may_know() {
    let adjutant = Installation::new();
    let server = adjutant.serve();
    let game = &adjutant.json(&[
        "new",
        "air",
        "--seed",
        "1",
        "--name",
        "@everyone **<@1>**",
        "--deadline",
        "9",
    ])["id"]
        .as_str()
        .unwrap()
        .to_owned();
    let discord = Discord::start(&server);
    ["public", "axis-pilots", "allies"]
        .iter()
        .for_each(|seat| discord.connect(&adjutant.link(game, "referee"), seat));
    discord.await_words("allies", "Your turn: week 1, layout. The deadline is <t:");
    adjutant
        .database()
        .execute(
            "UPDATE games SET alarm = 0, terms = json_set(terms, '$.deadlines.allies.due', \
             unixepoch() + 3600)",
            [],
        )
        .unwrap();
    discord.await_words("allies", "Reminder: the deadline is <t:");

    adjutant.json(&["auto", game, "--until", "next-week"]);
    for seat in ["public", "axis-pilots", "allies"] {
        discord.await_words(seat, "Week 2 began");
        let text = discord.text(seat);
        for words in [
            "The missions were made",
            "Forecast for week 2",
            "The report of week 1",
            r"**\@everyone \*\*\<\@1\>\*\***",
        ] {
            assert!(text.contains(words), "{seat}: {text}");
        }
        assert_eq!(
            [text.contains("The Allies earned"), text.contains("Your turn")],
            [seat == "allies"; 2],
            "{text}"
        );
        assert!(!text.contains("The Axis earned") && !text.contains("/air/"));
        assert!(
            discord
                .posts(seat)
                .iter()
                .all(|post| post.payload["allowed_mentions"] == json!({ "parse": [] }))
        );
        assert_eq!(discord.posts(seat).iter().filter(|post| post.picture.is_some()).count(), 1);
    }
    if let Some(folder) = std::env::var_os("SCREENSHOTS") {
        let picture = discord.posts("public").into_iter().find_map(|post| post.picture).unwrap();
        std::fs::write(std::path::Path::new(&folder).join("discord-report.png"), picture).unwrap();
    }
}

#[test]
fn nothing_is_lost_to_a_restart_an_outage_or_a_rate_limit() {
    let adjutant = Installation::new();
    let server = adjutant.serve();
    let game = &adjutant.json(&["new", "hill", "--seed", "2", "--name", &"😀".repeat(80)])["id"]
        .as_str()
        .unwrap()
        .to_owned();
    let discord = Discord::start(&server);
    discord.connect(&adjutant.link(game, "referee"), "public");
    discord.await_words("public", "Waiting for");
    drop(server);
    // These are told to everyone, and are too many for one message.
    std::fs::write(adjutant.path("pace.json"), r#"{"pace": null}"#).unwrap();
    (0..30).for_each(|_| drop(adjutant.json(&["arrange", game, "pace.json"])));

    let earlier = discord.posts("public").len();
    discord.answers.lock().unwrap().extend([
        ("502 Bad Gateway", ""),
        ("429 Too Many Requests", r#"{"retry_after": 1.5, "global": false}"#),
        ("200 OK\r\nx-ratelimit-remaining: 0\r\nx-ratelimit-reset-after: 1.2", "{}"),
    ]);
    adjutant.json(&["auto", game, "--until", "end"]);
    let _server = adjutant.serve();
    discord.await_words("public", "The game is over");
    let posts = &discord.posts("public")[earlier..];
    for (pair, least) in posts[..4].windows(2).zip([1.0, 1.5, 1.2]) {
        assert!(pair[1].time - pair[0].time >= Duration::from_secs_f64(least));
    }
    assert!(
        posts
            .iter()
            .all(|post| post.payload["content"].as_str().unwrap().encode_utf16().count() <= 2000)
    );
    let turns = |text: String| {
        text.lines()
            .filter(|line| line.starts_with("The turn of"))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    assert_eq!(turns(discord.text("public")), turns(heard(&adjutant.link(game, "public"))));
}

#[test]
fn a_deleted_webhook_is_never_tried_again() {
    let adjutant = Installation::new();
    let (server, game) = (adjutant.serve(), &adjutant.campaign());
    let (discord, referee) = (Discord::start(&server), adjutant.link(game, "referee"));
    discord.connect(&referee, "public");
    discord
        .answers
        .lock()
        .unwrap()
        .push_back(("404 Not Found", r#"{"message": "Unknown Webhook", "code": 10015}"#));
    adjutant.json(&["auto", game, "--until", "missions"]);
    eventually("it was given up", || {
        get(&format!("{referee}/settings"))
            .body
            .contains("no longer posted: the webhook was deleted")
    });
    discord.connect(&referee, "axis-pilots");
    adjutant.json(&["auto", game, "--until", "next-week"]);
    discord.await_words("axis-pilots", "Week 2 began");
    assert_eq!(discord.posts("public").len(), 2);
    assert!(!get(&format!("{referee}/settings")).body.contains(&discord.origin));
}
