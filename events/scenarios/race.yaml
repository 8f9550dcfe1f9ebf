# Clicks in the same instant. The seed decides who is quicker, and every seed must pass.
seed: 1
steps:
  - {who: Dev, click: reset}
  - {who: Ada, click: select-player/1}
  - together:
      - {who: Ben, click: select-player/2}
      - {who: Cleo, click: select-player/2}
    expect: {codes: [200, seat_taken], text: Let the game begin!, analytics: [joins]}
  - together: # Ada moves on the canvas and in her drawer at once, and only one move is made.
      - {who: Ada, click: click/0}
      - {who: Ada, drawer: move, with: {move: {column: 6}}}
    expect: {codes: [200, 409], assets: {claimedSpace: 1}}
