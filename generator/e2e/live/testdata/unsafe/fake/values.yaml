# Other definitions have a ticket's address too.
Note:
  ticket: {from: Ticket.number}
