# Two classroom boards: one seat for each child, a line, and the teacher's Admin tab.
boards:
  left: game=tic-tac-toe&classroom=on
  right: game=connect-4&classroom=on
steps:
  - {who: Dev, click: reset, at: left}
  - {who: Dev, click: reset, at: right}
  - {who: Ada, click: select-player/1, at: left}
  - {who: Ada, click: select-player/1, at: right, expect: {code: seated_elsewhere}}
  - {who: Ben, click: select-player/2} # A step is at the first board, unless it says otherwise.
  - {who: Cleo, click: select-player/2, expect: {code: seat_taken, toast: {title: You are number 1 in line}}}
  - {who: Ada, click: click/0}
  - {who: Ben, click: click/4}
  - {who: Ada, click: reset, expect: {code: use_menu, result: none}}
  - who: Ada
    drawer: resign
    expect:
      toast: {to: Cleo, text: A seat is kept for you for 30 seconds. Click a seat to take it.}
      labels: {helpText: "Next: Cleo. Click a seat within 30 seconds."}
  - {who: Ben, drawer: rematch, expect: {code: no_rematch}}
  - {who: Dev, click: select-player/1, expect: {code: seat_reserved}}
  - {who: Cleo, click: select-player/1, expect: {labels: {player1Text: Cleo, player2Text: Player Two}}}

  - {who: Ada, admin: clear, with: {all: true}, expect: {status: 403, code: not_admin}}
  - who: Dev
    admin: clear
    with: {scene: left}
    expect: {reply: {boards: [{scene: left, players: [null, null]}, {scene: right}]}}
  - {who: Dev, admin: report, expect: {reply: {players: [{name: Ada, losses: 1}, {name: Ben, wins: 1}]}}}
  - {who: Dev, admin: forget, with: {player: Ben}, expect: {standings: {Ada: {losses: 1}, Ben: {wins: 0}}}}
