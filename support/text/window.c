#include "support/text/window.h"

enum { WINDOW_SIZE = 512 << 10 };

static void slide(Window *window) {
  const Buffer full = window->text;
  buffer_send(window->out, full.data, full.length);
  window->start += full.length;
  window->text = window->earlier;
  window->text.length = 0;
  window->earlier = full;
}

void window_pause(Window *window) {
  if (window->text.length >= WINDOW_SIZE)
    slide(window);
}

void window_close(Window *window) {
  if (window->text.length)
    slide(window);
  buffer_free(&window->text);
  buffer_free(&window->earlier);
}
