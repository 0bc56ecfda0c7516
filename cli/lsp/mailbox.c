#include "cli/lsp/mailbox.h"

void mailbox_post(Mailbox *mailbox, Event event) {
  os_monitor_enter(mailbox->monitor);
  VEC_PUSH(&mailbox->events, event);
  os_monitor_notify(mailbox->monitor);
  os_monitor_leave(mailbox->monitor);
}

Events mailbox_take(Mailbox *mailbox, int milliseconds) {
  os_monitor_enter(mailbox->monitor);
  while (!mailbox->events.count && milliseconds == WAIT_FOREVER)
    os_monitor_wait(mailbox->monitor);
  if (!mailbox->events.count && milliseconds > 0)
    os_monitor_wait_for(mailbox->monitor, (unsigned)milliseconds);
  const Events events = mailbox->events;
  mailbox->events = (Events){0};
  os_monitor_leave(mailbox->monitor);
  return events;
}
