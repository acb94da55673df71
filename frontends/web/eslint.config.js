import js from '@eslint/js';
import globals from 'globals';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-restricted-properties': [
        'error',
        ...markup.map((property) => ({ property, message: 'Text stays text.' })),
      ],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['tests/**', 'tools/**'], languageOptions: { globals: globals.node } },
];
