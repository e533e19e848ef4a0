export const NOTICE_STRINGS = {
  "notices.on": "Tell me when it is my turn",
  "notices.off": "Stop turn notices",
  "notices.areOn": "This device is told when it is your turn.",
  "notices.denied": "This browser blocks notices from this site. Allow them in its settings, and try again.",
  "notices.install": "On an iPhone or iPad, add this site to the Home Screen first, and open it from there.",
  "notices.failed": "This browser could not sign up for notices.",
  "notice.turn": "Your turn against {name}",
  "notice.finished": "Your game against {name} has ended",
  "notice.challenge": "{name} wants to play you",
} as const;
