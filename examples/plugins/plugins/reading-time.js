export default {
  tools: {
    reading_time: {
      description: 'Counts the words of a text, and estimates the minutes it takes to read.',
      inputSchema: {
        type: 'object',
        properties: { text: { type: 'string', description: 'The text to measure.' } },
        required: ['text'],
      },
      annotations: { readOnlyHint: true, openWorldHint: false },

      async execute({ text }, { wordsPerMinute = 240 }) {
        if (typeof text !== 'string') throw new Error('"text" must be a string.');
        const words = text.match(/\S+/g)?.length ?? 0;
        return { words, minutes: Math.ceil(words / wordsPerMinute) };
      },
    },
  },
};
