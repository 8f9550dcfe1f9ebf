# The two ways to lose a game before its end: giving up, and not moving for two minutes.
board: game=tic-tac-toe&standings=on
steps:
  - {who: Dev, click: reset}
  - {who: Ada, click: select-player/1}
  - {who: Ben, click: select-player/2}
  - {who: Ada, click: click/0}
  - {who: Ben, click: click/4}
  - who: Ada
    drawer: resign
    expect:
      result: {winner: Ben, ending: resigned}
      text: Ada gave up. Ben wins!
      standings: {Ada: {wins: 0, losses: 1}, Ben: {wins: 1, losses: 0}}

  - {who: Ada, drawer: rematch}
  - {who: Ben, click: click/0}
  - {who: Ada, click: click/4}
  - {who: Ada, drawer: claim, expect: {code: too_soon, result: none}}
  - {wait: 121}
  - who: Ada
    click: reset # Ben has let his time pass, so this is Ada's win.
    expect:
      result: {winner: Ada, ending: abandoned}
      toast: [{to: Ada, title: Ada wins!}, {to: Ben, title: Ada wins!}]
      standings: {Ada: {wins: 1, losses: 1}, Ben: {wins: 1, losses: 1}}
