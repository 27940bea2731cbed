//! A caller's own problem with costs, on random graphs with one-way moves.

use hopsearch::{Consistent, Fractional, Outcome, Search, Stop, from_fn_with_costs};

use crate::common::Dice;
use crate::common::dijkstra::{PRICE_LISTS, dijkstra};

#[test]
fn every_exact_search_finds_the_least_cost() {
    let mut dice = Dice::new(24);
    for round in 0..300 {
        let (nodes, prices) = (2 + dice.below(14), PRICE_LISTS[round % 3]);
        let edges = Vec::from_iter(
            (0..2 * nodes)
                .map(|_| (dice.below(nodes), dice.below(nodes), prices[dice.below(prices.len())])),
        );
        let out = |&node: &usize| {
            Vec::from_iter(edges.iter().filter(|edge| edge.0 == node).map(|edge| (edge.1, edge.2)))
        };
        let into = |&node: &usize| {
            Vec::from_iter(edges.iter().filter(|edge| edge.1 == node).map(|edge| (edge.0, edge.2)))
        };
        let decimal = |moves: Vec<(usize, u64)>| {
            moves.into_iter().map(|(node, price)| (node, price as f64 / 100.0))
        };
        let graph = from_fn_with_costs(|node: &usize| decimal(out(node)))
            .with_predecessors(|node: &usize| decimal(into(node)));
        let (to_goal, from_start) = (dijkstra(1, into), dijkstra(0, out));
        let [ahead, behind] = [&to_goal, &from_start].map(|costs| {
            Consistent(Fractional(move |node: &usize| {
                costs.get(node).map_or(500.0, |&cost| cost as f64 / 300.0)
            }))
        });
        // It is exact on some nodes and 0 on the others, so it is admissible but not consistent.
        let patchy = Fractional(|node: &usize| {
            to_goal.get(node).map_or(0.0, |&cost| (node % 2) as f64 * cost as f64 / 100.0)
        });

        let (search, is_goal) = (Search::new(), |&node: &usize| node == 1);
        for (number, report) in [
            search.ucs(&graph, 0, is_goal),
            search.bidir_ucs(&graph, 0, [1]),
            search.astar(&graph, 0, is_goal, &patchy),
            search.idastar(&graph, 0, is_goal, &patchy),
            search.parallel_idastar(&graph, 0, is_goal, &ahead.0),
            search.baestar(&graph, 0, [1], &ahead, &behind),
            search.mm(&graph, 0, [1], &patchy, &behind.0),
            search.nbs(&graph, 0, [1], &patchy, &behind.0),
            search.parallel_astar(&graph, 0, is_goal, &ahead),
            search.parallel_baestar(&graph, 0, [1], &ahead, &behind),
        ]
        .into_iter()
        .enumerate()
        {
            assert!(
                matches!(report.outcome, Outcome::Found(_) | Outcome::Unreachable),
                "{number}: {report:?} {edges:?}"
            );
            assert_eq!(
                report.cost,
                to_goal.get(&0).map(|&cost| cost as f64 / 100.0),
                "{number}: {edges:?}"
            );
        }
    }
}

#[test]
fn breadth_first_search_is_only_feasible_and_a_negative_cost_is_refused() {
    let stairs = from_fn_with_costs(|&step: &u32| [(step + 1, 1), (step + 2, 5)]);
    let report = Search::new().bfs(&stairs, 0, |&step| step == 4);
    assert_eq!(
        (report.outcome.path(), report.outcome.any_path(), report.cost),
        (None, Some(&[0, 2, 4][..]), Some(10.0))
    );
    let downhill = from_fn_with_costs(|&step: &i32| [(step + 1, 1 - step)]);
    assert!(matches!(
        Search::new().ucs(&downhill, 0, |&step| step == 4).outcome,
        Outcome::Stopped { cause: Stop::InvalidCost, .. }
    ));
}
