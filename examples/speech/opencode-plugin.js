// An OpenCode plugin that speaks each session's last reply when the session falls idle.
// Copy it to .opencode/plugins/. To speak offline, add "--engine", "system" to SAY.
import { spawn } from "node:child_process";

const SAY = ["say", "--background", "--no-echo"];

function speak(text) {
  const say = spawn("puzzlehand", SAY, { stdio: ["pipe", "ignore", "ignore"] });
  // A speech that fails must not end the session.
  say.on("error", () => {});
  say.stdin.on("error", () => {});
  say.stdin.end(text);
}

export const AgentTTSPlugin = async () => {
  const replies = new Map(); // by session: the newest assistant message, and its unspoken parts

  return {
    event: async ({ event: { type, properties } }) => {
      if (type === "message.updated" && properties.info.role === "assistant") {
        const { id, sessionID } = properties.info;
        if (replies.get(sessionID)?.id !== id) replies.set(sessionID, { id, parts: new Map() });
      } else if (type === "message.part.updated" && properties.part.type === "text") {
        const { id, sessionID, messageID, text } = properties.part;
        const reply = replies.get(sessionID);
        if (reply?.id === messageID) reply.parts.set(id, text);
      } else if (type === "session.idle") {
        const parts = replies.get(properties.sessionID)?.parts;
        if (parts?.size) speak([...parts.values()].join("\n"));
        parts?.clear();
      }
    },
  };
};
