//! The seeded stream, pinned for each stage. A release never changes these replies.

use crate::cases::parse;
use crate::gpu::support::run_everywhere;
use crate::project_file;

#[test]
fn seeded_requests_keep_their_tokens() {
    let read = |name| std::fs::read_to_string(project_file("tests/golden").join(name)).unwrap();
    let requests = Vec::from_iter(
        read("requests.jsonl").lines().map(|line| parse(line, "tests/golden").unwrap()),
    );
    let replies = Vec::from_iter(run_everywhere(&requests).iter().map(|reply| reply.to_line()));
    assert_eq!(replies, Vec::from_iter(read("replies.jsonl").lines()));
}
