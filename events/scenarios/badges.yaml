# A first win earns a badge, and a second does not earn it again.
board: game=tic-tac-toe&badges=on
steps:
  - {who: Dev, click: reset}
  - {who: Ada, click: select-player/1}
  - {who: Ben, click: select-player/2}
  - {who: Ada, click: click/0}
  - {who: Ben, click: click/4, expect: {badges: {Ada: [], Ben: []}}}
  - who: Ben
    drawer: resign
    expect:
      badges: {Ada: [First Win], Ben: []}
      toast: {to: Ada, title: "New badge: First Win", text: You won your first game!}

  - {who: Ben, drawer: rematch}
  - {who: Ben, click: click/4}
  - {who: Ada, click: click/0}
  - who: Ben
    drawer: resign
    expect:
      standings: {Ada: {wins: 2}}
      badges: {Ada: [First Win], Ben: []}
      toast: {to: Ada, text: ""}
