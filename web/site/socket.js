// A WebSocket that the engine polls. engine/core/src/platform/web/socket.rs declares what it calls.

export class Connection {
  #socket;
  #frames = [];
  /** Why no more frames will come. */
  failure;

  constructor(url) {
    try {
      this.#socket = Object.assign(new WebSocket(url), { binaryType: "arraybuffer" });
    } catch {
      this.failure = "a page on https may connect only to a wss:// relay";
      return;
    }
    this.#socket.onclose = () => (this.failure = "the connection is closed");
    this.#socket.onmessage = ({ data }) => {
      const isText = typeof data === "string";
      const bytes = isText ? new TextEncoder().encode(data) : new Uint8Array(data);
      const frame = new Uint8Array(bytes.length + 1);
      frame[0] = Number(isText);
      frame.set(bytes, 1);
      this.#frames.push(frame);
    };
  }

  send(bytes, isText) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(isText ? new TextDecoder().decode(bytes) : bytes.slice());
  }

  take() {
    return this.#frames.shift();
  }

  close() {
    this.#socket?.close();
  }
}
