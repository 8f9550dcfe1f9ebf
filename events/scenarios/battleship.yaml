# A game of Battleship in the drawer. Ada sinks every ship, and Ben sees none of hers until the end.
board: game=battleship
steps:
  - {who: Dev, click: reset}
  - {who: Ada, drawer: sit, with: {seat: 1}}
  - {who: Ben, drawer: sit, with: {seat: 2}}
  - who: Ada
    drawer: move
    with: &fleet
      move:
        fleet:
          - {row: 0, column: 0, length: 5, horizontal: true}
          - {row: 1, column: 0, length: 4, horizontal: true}
          - {row: 2, column: 0, length: 3, horizontal: true}
          - {row: 3, column: 0, length: 3, horizontal: true}
          - {row: 4, column: 0, length: 2, horizontal: true}
  - {who: Ben, drawer: view, expect: {reply: {state: {placed: [true, false], ships: [[], []]}}}}
  - {who: Ben, drawer: move, with: *fleet, expect: {text: Play in the menu. It's Ada's turn}}
  - {who: Ada, drawer: move, with: {move: {row: 4, column: 0}}}
  - {who: Ben, drawer: move, with: {move: {row: 9, column: 0}}}
  - who: Ada
    drawer: move
    with: {move: {row: 4, column: 1}}
    expect: {reply: {state: {shots: [{result: hit}, {result: miss}, {result: sunk}]}}}
  - {who: Ben, drawer: move, with: {move: {row: 9, column: 1}}}
  - {who: Ada, drawer: move, with: {move: {row: 0, column: 0}}}
  - {who: Ben, drawer: move, with: {move: {row: 9, column: 2}}}
  - {who: Ada, drawer: move, with: {move: {row: 0, column: 1}}}
  - {who: Ben, drawer: move, with: {move: {row: 9, column: 3}}}
  - {who: Ada, drawer: move, with: {move: {row: 0, column: 2}}}
  - {who: Ben, drawer: move, with: {move: {row: 9, column: 4}}}
  - {who: Ada, drawer: move, with: {move: {row: 0, column: 3}}}
  - {who: Ben, drawer: move, with: {move: {row: 9, column: 5}}}
  - {who: Ada, drawer: move, with: {move: {row: 0, column: 4}}}
  - {who: Ben, drawer: move, with: {move: {row: 9, column: 6}}}
  - {who: Ada, drawer: move, with: {move: {row: 1, column: 0}}}
  - {who: Ben, drawer: move, with: {move: {row: 9, column: 7}}}
  - {who: Ada, drawer: move, with: {move: {row: 1, column: 1}}}
  - {who: Ben, drawer: move, with: {move: {row: 8, column: 0}}}
  - {who: Ada, drawer: move, with: {move: {row: 1, column: 2}}}
  - {who: Ben, drawer: move, with: {move: {row: 8, column: 1}}}
  - {who: Ada, drawer: move, with: {move: {row: 1, column: 3}}}
  - {who: Ben, drawer: move, with: {move: {row: 8, column: 2}}}
  - {who: Ada, drawer: move, with: {move: {row: 2, column: 0}}}
  - {who: Ben, drawer: move, with: {move: {row: 8, column: 3}}}
  - {who: Ada, drawer: move, with: {move: {row: 2, column: 1}}}
  - {who: Ben, drawer: move, with: {move: {row: 8, column: 4}}}
  - {who: Ada, drawer: move, with: {move: {row: 2, column: 2}}}
  - {who: Ben, drawer: move, with: {move: {row: 8, column: 5}}}
  - {who: Ada, drawer: move, with: {move: {row: 3, column: 0}}}
  - {who: Ben, drawer: move, with: {move: {row: 8, column: 6}}}
  - {who: Ada, drawer: move, with: {move: {row: 3, column: 1}}}
  - {who: Ben, drawer: move, with: {move: {row: 8, column: 7}}}
  - {who: Ben, drawer: view, expect: {reply: {state: {ships: [[], [{row: 0}, {row: 1}, {row: 2}, {row: 3}, {row: 4}]]}}}}
  - who: Ada
    drawer: move
    with: {move: {row: 3, column: 2}}
    expect: {result: {winner: Ada, ending: rules}, text: Ada wins!}
